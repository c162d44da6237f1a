#pragma once

#include <kitloft/inspector/in_app.hpp>
#include <kitloft/inspector_panels.hpp>
