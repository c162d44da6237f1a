#pragma once

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/assets/asset_id.hpp>
#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/cooker.hpp>
#include <kitloft/assets/events.hpp>
#include <kitloft/assets/handle.hpp>
#include <kitloft/assets/listing.hpp>
#include <kitloft/assets/load_context.hpp>
#include <kitloft/assets/memory_source.hpp>
#include <kitloft/assets/options.hpp>
#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/assets/source.hpp>
