// What libFuzzer calls. One program serves every target: `kitloft_fuzz --target=obj CORPUS`.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "fuzz/targets.hpp"

namespace {

const fuzz::Target* chosen = nullptr;  // libFuzzer passes nothing from one of its calls to the other.

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (const std::string_view argument : std::span{*argv, static_cast<std::size_t>(*argc)}) {
        for (const fuzz::Target& target : fuzz::targets()) {
            if (argument == "--target=" + std::string{target.name}) chosen = &target;
        }
    }
    if (chosen != nullptr) return 0;
    std::cerr << "Give --target=NAME, with one of:";
    for (const fuzz::Target& target : fuzz::targets()) std::cerr << ' ' << target.name;
    std::cerr << '\n';
    std::exit(2);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const fuzz::Outcome outcome = chosen->run({reinterpret_cast<const char*>(data), size});
    if (outcome.fault.empty()) return 0;
    std::cerr << outcome.fault << '\n';
    std::abort();
}
