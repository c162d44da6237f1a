// The descriptions of Kitloft's own types. Their names are in users' files, so they never change.

#include <kitloft/core/random.hpp>
#include <kitloft/save/name.hpp>
#include <kitloft/save/schema.hpp>
#include <kitloft/scene.hpp>

#include "reflect/schema_state.hpp"
#include "save/scenes/instance.hpp"
#include "scene/after_load.hpp"

namespace kitloft::detail {
namespace {

void describe_text_types(Schema& schema) {
    schema.enumeration<TextAlign>({{"left", TextAlign::left},
                                   {"center", TextAlign::center},
                                   {"right", TextAlign::right},
                                   {"justify", TextAlign::justify},
                                   {"start", TextAlign::start},
                                   {"end", TextAlign::end}});
    schema.enumeration<BaseDirection>({{"automatic", BaseDirection::automatic},
                                       {"left_to_right", BaseDirection::left_to_right},
                                       {"right_to_left", BaseDirection::right_to_left}});
    schema.text<TextLanguage>([](const TextLanguage& language) { return std::string{language.tag()}; },
                              [](std::string_view tag, TextLanguage& language) -> Result<void> {
                                  language = tag;
                                  return {};
                              });
    schema.record<TextFormat>()
        .field("wrap_width", &TextFormat::wrap_width)
        .field("align", &TextFormat::align)
        .field("line_spacing", &TextFormat::line_spacing)
        .field("letter_spacing", &TextFormat::letter_spacing)
        .field("kerning", &TextFormat::kerning)
        .field("direction", &TextFormat::direction)
        .field("language", &TextFormat::language);
    schema.record<StyledSpan>()
        .field("begin", &StyledSpan::begin)
        .field("end", &StyledSpan::end)
        .field("color", &StyledSpan::color)
        .field("icon", &StyledSpan::icon)
        .field("source", &StyledSpan::source)
        .field("size", &StyledSpan::size);
    schema.record<FallbackFont>()
        .field("path", &FallbackFont::path)
        .field("face", &FallbackFont::face)
        .field("size", &FallbackFont::size)
        .field("smooth", &FallbackFont::smooth);
    schema.settings<Font, FontSettings>()
        .field("size", &FontSettings::size)
        .field("smooth", &FontSettings::smooth)
        .field("face", &FontSettings::face)
        .field("fallbacks", &FontSettings::fallbacks)
        .field("built_in_first", &FontSettings::built_in_first);
}

void describe_field_types(Schema& schema) {
    schema.enumeration<Filter>({{"nearest", Filter::nearest}, {"linear", Filter::linear}, {"mipmap", Filter::mipmap}});
    schema.enumeration<Blend>({{"alpha", Blend::alpha},
                               {"additive", Blend::additive},
                               {"multiply", Blend::multiply},
                               {"screen", Blend::screen}});
    schema.enumeration<ShowObjects>(
        {{"none", ShowObjects::none}, {"pictures", ShowObjects::pictures}, {"all", ShowObjects::all}});
    describe_text_types(schema);
    schema.record<SeededRandom>().field("state", &SeededRandom::state);
    schema.record<TileCell>().field("raw", &TileCell::raw);
    schema.settings<Image, ImageSettings>()
        .field("color_key", &ImageSettings::color_key)
        .field("premultiplied", &ImageSettings::premultiplied);
}

template <class Local>
void describe_transform(Schema& schema, std::string_view name) {
    schema.component<Local>(name)
        .field("position", &Local::position)
        .field("rotation", &Local::rotation)
        .field("scale", &Local::scale);
}

void describe_drawables(Schema& schema) {
    schema.component<Sprite>("kitloft.Sprite")
        .field("image", &Sprite::image)
        .field("source", &Sprite::source)
        .field("size", &Sprite::size)
        .field("origin", &Sprite::origin)
        .field("flip_x", &Sprite::flip_x)
        .field("flip_y", &Sprite::flip_y)
        .field("tint", &Sprite::tint)
        .field("layer", &Sprite::layer)
        .field("depth", &Sprite::depth)
        .field("visible", &Sprite::visible)
        .field("filter", &Sprite::filter)
        .field("blend", &Sprite::blend)
        .field("flash", &Sprite::flash);
    schema.component<Animation>("kitloft.Animation")
        .field("sheet", &Animation::sheet)
        .field("tag", &Animation::tag)
        .field("seconds", &Animation::seconds)
        .field("speed", &Animation::speed)
        .field("repeats", &Animation::repeats)
        .field("use_pivots", &Animation::use_pivots)
        .field("runs_while_loading", &Animation::runs_while_loading);
    schema.component<Text>("kitloft.Text")
        .field("text", &Text::text)
        .field("font", &Text::font)
        .field("color", &Text::color)
        .field("shadow", &Text::shadow)
        .field("outline", &Text::outline)
        .field("origin", &Text::origin)
        .field("format", &Text::format)
        .field("layer", &Text::layer)
        .field("depth", &Text::depth)
        .field("visible", &Text::visible)
        .field("spans", &Text::spans);
    schema.component<Level>("kitloft.Level")
        .field("map", &Level::map)
        .field("first_layer", &Level::first_layer)
        .field("seconds", &Level::seconds)
        .field("parallax", &Level::parallax)
        .field("objects", &Level::objects)
        .field("hidden_classes", &Level::hidden_classes)
        .field("tint", &Level::tint)
        .field("filter", &Level::filter)
        .field("visible", &Level::visible)
        .field("y_sorted_layers", &Level::y_sorted_layers)
        .field("world_origin", &Level::world_origin);
    schema.component<AnimatedTile>("kitloft.AnimatedTile")
        .field("map", &AnimatedTile::map)
        .field("tile", &AnimatedTile::tile)
        .field("seconds", &AnimatedTile::seconds);
    schema.component<ModelInstance>("kitloft.ModelInstance")
        .field("model", &ModelInstance::model)
        .field("tint", &ModelInstance::tint)
        .field("visible", &ModelInstance::visible)
        .field("casts_shadow", &ModelInstance::casts_shadow);
}

void describe_drawing_options(Schema& schema) {
    schema.component<NinePatch>("kitloft.NinePatch")
        .field("left", &NinePatch::left)
        .field("top", &NinePatch::top)
        .field("right", &NinePatch::right)
        .field("bottom", &NinePatch::bottom)
        .field("scale", &NinePatch::scale);
    schema.component<Tiling>("kitloft.Tiling").field("scale", &Tiling::scale).field("offset", &Tiling::offset);
    schema.component<SpriteTarget>("kitloft.SpriteTarget");
    schema.component<DrawGroup>("kitloft.DrawGroup")
        .field("visible", &DrawGroup::visible)
        .field("tint", &DrawGroup::tint)
        .field("flash", &DrawGroup::flash)
        .field("sort_together", &DrawGroup::sort_together)
        .field("layer", &DrawGroup::layer)
        .field("depth", &DrawGroup::depth);
    schema.component<CustomDrawing>("kitloft.CustomDrawing")
        .field("layer", &CustomDrawing::layer)
        .field("depth", &CustomDrawing::depth)
        .field("visible", &CustomDrawing::visible);
}

void describe_model_animation(Schema& schema) {
    schema.record<FadingClip>()
        .field("clip", &FadingClip::clip)
        .field("source", &FadingClip::source)
        .field("seconds", &FadingClip::seconds)
        .field("speed", &FadingClip::speed)
        .field("loop", &FadingClip::loop)
        .field("share", &FadingClip::share);
    schema.component<ModelAnimator>("kitloft.ModelAnimator")
        .field("clip", &ModelAnimator::clip)
        .field("source", &ModelAnimator::source)
        .field("seconds", &ModelAnimator::seconds)
        .field("speed", &ModelAnimator::speed)
        .field("loop", &ModelAnimator::loop)
        .field("fading", &ModelAnimator::fading)
        .field("fade_seconds", &ModelAnimator::fade_seconds)
        .field("faded_seconds", &ModelAnimator::faded_seconds);
    schema.record<NodePose>()
        .field("position", &NodePose::position)
        .field("rotation", &NodePose::rotation)
        .field("scale", &NodePose::scale);
    schema.component<JointAttachment>("kitloft.JointAttachment")
        .field("joint", &JointAttachment::joint)
        .field("offset", &JointAttachment::offset);
}

void describe_cameras_and_lighting(Schema& schema) {
    schema.component<Camera>("kitloft.Camera")
        .field("zoom", &Camera::zoom)
        .field("follow", &Camera::follow)
        .field("follow_offset", &Camera::follow_offset)
        .field("follow_seconds", &Camera::follow_seconds)
        .field("bounds", &Camera::bounds)
        .field("viewport", &Camera::viewport)
        .field("first_layer", &Camera::first_layer)
        .field("last_layer", &Camera::last_layer)
        .field("screen_space", &Camera::screen_space)
        .field("order", &Camera::order)
        .field("background", &Camera::background)
        .field("snap_to_pixels", &Camera::snap_to_pixels)
        .field("active", &Camera::active);
    schema.component<Camera3d>("kitloft.Camera3d")
        .field("field_of_view", &Camera3d::field_of_view)
        .field("nearest", &Camera3d::nearest)
        .field("farthest", &Camera3d::farthest)
        .field("viewport", &Camera3d::viewport)
        .field("order", &Camera3d::order)
        .field("background", &Camera3d::background)
        .field("active", &Camera3d::active);
    schema.resource<Lighting>("kitloft.Lighting")
        .field("sun_direction", &Lighting::sun_direction)
        .field("sun", &Lighting::sun)
        .field("ambient", &Lighting::ambient)
        .field("fog", &Lighting::fog)
        .field("fog_start", &Lighting::fog_start)
        .field("fog_end", &Lighting::fog_end)
        .field("shadow_distance", &Lighting::shadow_distance)
        .field("shadow_map_size", &Lighting::shadow_map_size);
}

void describe_internal_types(Schema& schema) {
    // These two have no fields, since loading recomputes them.
    SchemaAccess::state(schema)->after_load.push_back(&place_loaded_world);
    schema.component<WorldTransform>("kitloft.WorldTransform").internal();
    schema.component<WorldTransform3d>("kitloft.WorldTransform3d").internal();
    schema.component<Following>("kitloft.Following").internal().field("started", &Following::started);
    schema.component<DrawOrder>("kitloft.DrawOrder").internal().field("number", &DrawOrder::number);
    schema.resource<DrawCounter>("kitloft.DrawCounter").internal().field("last", &DrawCounter::last);
    // Painting writes it, so it has no fields to save. Loading ignores those that the first release saved.
    schema.component<LastPicture>("kitloft.LastPicture").internal();
    ValueTypes& types = SchemaAccess::state(schema)->types;
    value_type<LastPicture>(types).cached_fields.push_back(
        field_type<LastPicture>(types, "image", &LastPicture::image));
}

}  // namespace

void BuiltInTypes::describe(Schema& schema) {
    describe_field_types(schema);
    schema.component<EntityName>("kitloft.EntityName").field("text", &EntityName::text);
    describe_transform<Transform>(schema, "kitloft.Transform");
    describe_transform<Transform3d>(schema, "kitloft.Transform3d");
    schema.component<Hitbox>("kitloft.Hitbox").field("box", &Hitbox::box);
    describe_drawables(schema);
    describe_cameras_and_lighting(schema);
    describe_internal_types(schema);
    describe_scene_instance(schema);
    describe_drawing_options(schema);
    describe_model_animation(schema);
}

}  // namespace kitloft::detail
