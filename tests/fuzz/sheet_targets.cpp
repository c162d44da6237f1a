#include "fuzz/library.hpp"

namespace fuzz {
namespace {

const Image& page_of(const SpriteSheet& sheet, const SheetFrame& frame) {
    return frame.image.empty() ? *sheet.image : *frame.image;
}

std::string sheet_fault(const SpriteSheet& sheet) {
    if (sheet.frames.empty()) return "a sheet has no frames";
    for (const SheetFrame& frame : sheet.frames) {
        const Image& page = page_of(sheet, frame);
        if (frame.source.x < 0 || frame.source.y < 0 || frame.source.right() > static_cast<float>(page.width) ||
            frame.source.bottom() > static_cast<float>(page.height))
            return "a frame is outside its page";
    }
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

Outcome sheet_in(Library& library, const std::string& path, std::string_view input) {
    library.write(path, input);
    return library.load<SpriteSheet>(path, [&](const SpriteSheet& sheet) {
        std::string fault = sheet_fault(sheet);
        if (!fault.empty() || sheet.tags.empty()) return fault;
        return library.load<SpriteSheet>(path + '#' + sheet.tags.back().name, sheet_fault).fault;
    });
}

Outcome aseprite(std::string_view input) {
    Library library;
    return sheet_in(library, "input.json", input);
}

Outcome atlas(std::string_view input) {
    Library library;
    return sheet_in(library, "input.atlas", input);
}

std::string first_frame_fault(const SpriteSheet& sheet, const Image& image) {
    const SheetFrame& frame = sheet.frames.front();
    if (frame.size != glm::vec2{image.width, image.height}) return "the image is not the size of the first frame";
    const glm::ivec2 corner{frame.source.x, frame.source.y};
    const glm::ivec2 offset{frame.offset};
    Image copied = Image::filled(image.width, image.height);
    for (int y = 0; y < static_cast<int>(frame.source.height); ++y) {
        for (int x = 0; x < static_cast<int>(frame.source.width); ++x) {
            copied.at(offset.x + x, offset.y + y) = page_of(sheet, frame).at(corner.x + x, corner.y + y);
        }
    }
    return copied == image ? "" : "the image differs from the first frame";
}

Outcome ase(std::string_view input) {
    Library library;
    Outcome outcome = sheet_in(library, "input.ase", input);
    if (!outcome.fault.empty()) return outcome;
    const Handle<SpriteSheet> sheet = library.assets().load_now<SpriteSheet>("input.ase");
    const Outcome as_image = library.load<Image>(
        "input.ase", [&](const Image& image) { return sheet.ready() ? first_frame_fault(*sheet, image) : ""; });
    if (outcome.accepted && !as_image.accepted) return {true, "it loads as a sheet, but not as an image"};
    return {outcome.accepted, as_image.fault};
}

}  // namespace

std::vector<Target> sheet_targets() {
    return {{"ase", ase}, {"aseprite", aseprite}, {"atlas", atlas}};
}

}  // namespace fuzz
