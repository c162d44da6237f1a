#pragma once

#include <kitloft/inspector_panels/inspector.hpp>
