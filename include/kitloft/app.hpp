#pragma once

#include <kitloft/app/app.hpp>
#include <kitloft/app/app_event.hpp>
#include <kitloft/app/audio.hpp>
#include <kitloft/app/control.hpp>
#include <kitloft/app/digest.hpp>
#include <kitloft/app/input.hpp>
#include <kitloft/app/options.hpp>
#include <kitloft/app/screen.hpp>
#include <kitloft/app/settings.hpp>
#include <kitloft/app/settings_options.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/media.hpp>
#include <kitloft/scene.hpp>
