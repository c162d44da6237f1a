// Loads types of your own from a folder. Run it from this one. It prints:
//   (o_o) Welcome to the loft.
//   (o_o) Mind the coins.
//   (o_o) Come back soon.
//   3 misses, 1 hit

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include <kitloft/assets.hpp>

struct Portrait {
    std::string drawing;
};

struct Dialogue {
    kitloft::Handle<Portrait> speaker;
    std::vector<std::string> lines;
};

namespace {

// The first line names a portrait, relative to this file. The rest are spoken.
kitloft::Result<Dialogue> load_dialogue(kitloft::LoadContext& in) {
    std::istringstream text{std::string{in.text()}};
    std::string portrait;
    if (!(text >> portrait)) return kitloft::Error{"the file is empty. Begin it with a portrait's path"};
    Dialogue dialogue{in.load<Portrait>(portrait), {}};
    for (std::string line; std::getline(text >> std::ws, line);) dialogue.lines.push_back(line);
    return dialogue;
}

void speak(const Dialogue& dialogue) {
    for (const std::string& line : dialogue.lines) std::cout << dialogue.speaker->drawing << ' ' << line << '\n';
}

}  // namespace

int main() {
    kitloft::Assets assets({.budget_bytes = 64 << 20, .hot_reload = true});
    if (const kitloft::Result<void> mounted = assets.mount("files"); !mounted) {
        std::cerr << mounted.error().message << '\n';
        return 1;
    }
    assets.add_loader<Dialogue>(load_dialogue);
    assets.add_loader<Portrait>([](kitloft::LoadContext& in) { return Portrait{std::string{in.text()}}; });

    const auto intro = assets.load_now<Dialogue>("talk/intro.txt");            // returns ready or failed
    const auto farewell = assets.load<Dialogue>("talk/farewell.txt");          // returns at once
    while (farewell.state() == kitloft::AssetState::loading) assets.update();  // a game calls this once a frame
    if (!intro.ready() || !farewell.ready()) return 1;                         // the reason has been logged

    speak(*intro);
    speak(*farewell);
    std::cout << assets.stats().misses << " misses, " << assets.stats().hits << " hit\n";
}
