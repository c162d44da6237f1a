#include <cstdio>
#include <cstdlib>

#include <kitloft/core/detail/stop.hpp>

namespace kitloft::detail {

void stop(std::initializer_list<std::string_view> message_parts) noexcept {
    std::fputs("kitloft: ", stderr);
    for (const std::string_view part : message_parts) {
        if (!part.empty()) std::fwrite(part.data(), 1, part.size(), stderr);
    }
    std::fputc('\n', stderr);
    std::fflush(nullptr);
    std::abort();
}

}  // namespace kitloft::detail
