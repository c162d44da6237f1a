#pragma once

#include <kitloft/core/error.hpp>
#include <kitloft/core/job_callbacks.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/profiler_callbacks.hpp>
#include <kitloft/core/random.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/core/version.h>
#include <kitloft/core/worker_pool.hpp>
