#pragma once

// Declares the types that a game's own headers name most, so that those need not include the modules. It needs no
// library. `Entity` is complete, since components hold one by value.

#include <kitloft/ecs/entity.hpp>

namespace kitloft {

// core
struct Error;
struct Log;
template <class T>
class Result;
class WorkerPool;

// ecs
class Commands;
template <class T>
class EventReader;
template <class T>
class EventWriter;
template <class... Parts>
class Query;
template <class R>
class Relations;
template <class T>
class Resource;
class Schedule;
class ScopedObserver;
class Snapshot;
class World;
template <class... Components>
struct Changed;
struct IncludeDisabled;
template <class... Components>
struct With;
template <class... Components>
struct Without;
template <class... Rs>
struct WithRelation;
template <class... Rs>
struct WithoutRelation;

// assets
class AnyHandle;
class AssetGroup;
class Assets;
template <class T>
class Handle;
class LoadContext;
class Source;

// stage and reflect
class Behaviour;
class Capture;
class Replicator;
class Schema;
class Stage;

// media
struct AudioClip;
class Font;
struct Image;
class MapWorld;
struct Model;
struct ModelPose;
class ModelRig;
struct SpriteSheet;
struct TileMap;
class TranslationCatalog;

// draw and scene
struct Canvas;
class DrawList;
class Painter;
class Renderer;

// app
class App;
class Audio;
class Input;
class PlayerSettings;
class Screen;
class Window;

}  // namespace kitloft
