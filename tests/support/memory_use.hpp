#pragma once

#include <cstddef>
#include <fstream>
#include <string>
#include <string_view>

namespace support {

/// A figure of this process that Linux keeps, such as "VmRSS:" for resident memory, or "VmHWM:" for its peak.
inline std::size_t process_bytes(std::string_view figure) {
    std::ifstream status{"/proc/self/status"};
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == figure) status >> kibibytes;
    }
    return kibibytes * 1024;
}

}  // namespace support
