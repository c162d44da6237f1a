#include "core/arguments.hpp"

#include <algorithm>

#ifdef _WIN32
#include <cstdlib>
#include <memory>

#include <windows.h>
// It needs the header above.
#include <shellapi.h>
#endif

namespace kitloft::detail {

std::vector<std::string> utf8_arguments(int argc, const char* const* argv) {
    std::vector<std::string> words(argv, argv + std::max(argc, 0));
#ifdef _WIN32
    if (__argv == nullptr || !std::equal(words.begin(), words.end(), __argv, __argv + __argc)) return words;
    int count = 0;
    const std::unique_ptr<LPWSTR[], decltype(&LocalFree)> wide{CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree};
    // The counts differ if the C library has expanded a wildcard.
    for (int at = 0; wide && count == argc && at < count; ++at) {
        std::string& word = words[at];
        word.resize(WideCharToMultiByte(CP_UTF8, 0, wide[at], -1, nullptr, 0, nullptr, nullptr));
        WideCharToMultiByte(CP_UTF8, 0, wide[at], -1, word.data(), static_cast<int>(word.size()), nullptr, nullptr);
        word.pop_back();
    }
#endif
    return words;
}

}  // namespace kitloft::detail
