#include "fuzz/library.hpp"

namespace fuzz {
namespace {

std::string sheet_fault(const SpriteSheet& sheet) {
    if (sheet.frames.empty()) return "a sheet has no frames";
    std::vector<SheetTag> tags = sheet.tags;
    tags.push_back(sheet.main_tag);
    for (const SheetTag& tag : tags) {
        if (tag.first < 0 || tag.last < tag.first || tag.last >= std::ssize(sheet.frames))
            return "a tag is out of range";
        for (const double seconds : {0.0, 0.35, sheet.seconds(tag), 1e9}) {
            const int frame = sheet.position_at(tag, seconds).frame;
            if (frame < tag.first || frame > tag.last) return "a tag plays a frame outside it";
        }
    }
    return {};
}

Outcome aseprite(std::string_view input) {
    Library library;
    library.write("input.json", input);
    return library.load<SpriteSheet>("input.json", [&](const SpriteSheet& sheet) {
        std::string fault = sheet_fault(sheet);
        if (!fault.empty() || sheet.tags.empty()) return fault;
        return library.load<SpriteSheet>("input.json#" + sheet.tags.back().name, sheet_fault).fault;
    });
}

}  // namespace

std::vector<Target> sheet_targets() {
    return {{"aseprite", aseprite}};
}

}  // namespace fuzz
