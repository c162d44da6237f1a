#include "export/process.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <system_error>

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system's headers have it.
#endif

#include "core/files.hpp"

namespace kitloft::tool {
namespace {

Error cannot_run(const std::string& program, int cause) {
    return {program + " cannot be run: " + std::generic_category().message(cause) + ".", ErrorCode::io};
}

#ifdef _WIN32

constexpr char path_separator = ';';

/// A program gets one line, which it splits again. Backslashes are special only before a quote.
std::wstring quoted_word(const std::wstring& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

Result<int> exit_status_of(const std::vector<std::string>& words) {
    std::vector<std::wstring> wide;
    for (const std::string& word : words) wide.push_back(quoted_word(detail::path_from_utf8(word).native()));
    std::vector<const wchar_t*> pointers;
    for (const std::wstring& word : wide) pointers.push_back(word.c_str());
    pointers.push_back(nullptr);
    errno = 0;
    const auto status = _wspawnvp(_P_WAIT, detail::path_from_utf8(words.front()).c_str(), pointers.data());
    if (status == -1 && errno != 0) return cannot_run(words.front(), errno);
    return static_cast<int>(status);
}

#else

constexpr char path_separator = ':';

Result<int> exit_status_of(std::vector<std::string> words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    if (const int cause = posix_spawnp(&child, words.front().c_str(), nullptr, nullptr, pointers.data(), environ)) {
        return cannot_run(words.front(), cause);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return cannot_run(words.front(), errno);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

#endif

}  // namespace

std::string environment_variable(const char* name) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(detail::path_from_utf8(name).c_str());
    return value != nullptr ? detail::path_to_utf8(value) : "";
#else
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
#endif
}

std::vector<std::string> environment_paths(const char* name) {
    const std::string all = environment_variable(name);
    std::vector<std::string> paths;
    for (std::size_t start = 0; start < all.size();) {
        const std::size_t end = std::min(all.find(path_separator, start), all.size());
        if (end > start) paths.push_back(all.substr(start, end - start));
        start = end + 1;
    }
    return paths;
}

bool is_on_path(std::string_view program) {
    for (const std::string& folder : environment_paths("PATH")) {
        for (const char* ending : {"", ".exe", ".bat"}) {
            std::error_code ignored;
            const std::string file = (folder + '/').append(program).append(ending);
            if (std::filesystem::is_regular_file(detail::path_from_utf8(file), ignored)) return true;
        }
    }
    return false;
}

Result<void> run_program(const std::vector<std::string>& words) {
    std::cout.flush();
    const Result<int> status = exit_status_of(words);
    if (!status) return status.error();
    if (*status == 0) return {};
    return Error{words.front() + " ended with status " + std::to_string(*status) + ".", ErrorCode::io};
}

}  // namespace kitloft::tool
