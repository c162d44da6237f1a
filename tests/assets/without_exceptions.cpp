// Built with -fno-exceptions -fno-rtti. Uses each of the API's templates once.

#include <cstdio>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <kitloft/assets.hpp>

namespace {

using kitloft::Handle;
using kitloft::LoadContext;
using kitloft::Result;

struct Repeats {
    std::size_t count = 1;
    bool operator==(const Repeats&) const = default;
};

struct Pinned {
    std::mutex mutex;
    std::size_t length = 0;
};

Result<std::string> load_text(LoadContext& in) {
    if (in.text().empty()) return kitloft::Error{"the file is empty"};
    return std::string(in.settings<Repeats>().count, in.text()[0]);
}

void add_loaders(kitloft::Assets& assets) {
    const auto need_text = [](LoadContext& in) { return in.load<std::string>(in.text()); };
    assets.add_loader<std::string>(load_text);
    assets.add_loader<std::size_t>(need_text, [](LoadContext&, Handle<std::string>& text) { return text->size(); });
    assets.add_in_place_loader<Pinned>(
        need_text, [](LoadContext&, Handle<std::string>&) { return std::make_unique<Pinned>(); },
        [](LoadContext&, Handle<std::string>& text, Pinned& pinned) -> Result<void> {
            pinned.length = text->size();
            return {};
        });
    assets.add_part_loader<char, std::string>(
        [](const std::string&) { return std::vector<std::string>{"first"}; },
        [](LoadContext&, const Handle<std::string>& text, std::size_t index) { return (*text)[index]; });
}

}  // namespace

int main() {
    kitloft::Assets assets({.workers = 2, .log = {.level = kitloft::LogLevel::off}});
    const auto files = std::make_shared<kitloft::MemorySource>();
    files->write("a", "x");
    files->write("link", "a");
    files->write("empty", "");
    assets.mount(files);
    add_loaders(assets);
    assets.set_fallback<std::string>("?");

    const Handle<Pinned> pinned = assets.load_now<Pinned>("link");
    files->write("a", "y");
    assets.reload_changed();
    assets.wait();

    const bool right = pinned->length == 1 && *assets.load_now<std::size_t>("link") == 1 &&
                       *assets.load_now<std::string>("a", {.settings = Repeats{3}}) == "yyy" &&
                       *assets.load_now<char>("a#first") == 'y' &&
                       *assets.load_now<std::string>("empty").get_or_fallback() == "?" &&
                       *assets.insert("made", 7) == 7 && !assets.mount("no such folder");
    std::puts(right ? "Every result is right." : "A result is wrong.");
    return right ? 0 : 1;
}
