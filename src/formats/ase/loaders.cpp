#include "formats/ase/loaders.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "formats/ase/pages.hpp"
#include "formats/ase/signature.hpp"
#include "formats/image/decode.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail::ase {
namespace {

/// What one version of a file gives. It is an asset of its own, since a sheet cannot wait for its own parts. Taking
/// both the frames and the pages from here keeps the two in step, whichever reload fails.
struct FlattenedSprite {
    SpriteSheet sheet{};  ///< Without images.
    std::vector<std::size_t> frame_pages{};
    std::vector<std::optional<Image>> pages{};  ///< Each until its part takes it.
    SharedBytes file{};                         ///< For a page that is asked for again after it was freed.
    ImageSettings settings{};
    /// The most pages that it has had. After a save, the old sheet still holds them all while they reload.
    std::size_t labels = 0;
};

struct SpriteDraft {
    Handle<FlattenedSprite> flattened;
    std::vector<Handle<Image>> pages;
};

std::string page_label(std::size_t page) {
    return "page" + std::to_string(page);
}

/// Calls `use` with the file and its laid out `Pages`.
template <class T, class Use>
Result<T> with_pages(ByteView bytes, const FormatLimits& limits, Use use) {
    Result<File> file = read_file(as_text(bytes), limits);
    if (!file) return file.error();
    Pages pages{*file, limits};
    if (const Result<void> fits = pages.lay_out(); !fits) return fits.error();
    return use(*file, pages);
}

Result<Image> draw_page(Pages& pages, std::size_t page, const ImageSettings& settings) {
    Result<Image> image = pages.draw(page);
    apply_settings(image, settings);
    return image;
}

/// As Aseprite's export names it: "hero 3.aseprite".
std::string frame_name(std::string_view file_name, std::size_t frame, std::size_t frame_count) {
    std::string name{file_name};
    return frame_count == 1 ? name : name.insert(std::min(name.rfind('.'), name.size()), " " + std::to_string(frame));
}

Result<FlattenedSprite> flatten_sprite(LoadContext& in, File& file, Pages& pages) {
    FlattenedSprite whole{.file = in.share_bytes(), .settings = in.settings<ImageSettings>()};
    std::size_t size_bytes = sizeof(whole) + in.bytes().size() + file.frames.size() * sizeof(std::size_t);
    for (std::size_t page = 0; page < pages.count(); ++page) {
        Result<Image> image = draw_page(pages, page, whole.settings);
        if (!image) return image.error();
        // An asset's size cannot change, so the pixels count here, and not again for the part that takes them.
        size_bytes += sizeof(Image) + image->bytes().size();
        whole.pages.emplace_back(std::move(*image));
    }
    whole.labels = whole.pages.size();
    whole.sheet = std::move(file.sheet);
    whole.frame_pages.reserve(file.frames.size());
    for (std::size_t at = 0; at < file.frames.size(); ++at) {
        const Pages::Place& place = pages.place_of(at);
        const glm::vec2 corner{place.corner};
        const glm::vec2 size{place.area.size()};
        SheetFrame& frame = whole.sheet.frames[at];
        frame.name = frame_name(in.name(), at, file.frames.size());
        frame.source = {corner.x, corner.y, size.x, size.y};
        frame.offset = place.area.low;
        whole.frame_pages.push_back(place.page);
    }
    in.set_size_bytes(size_bytes + heap_bytes(whole.sheet));
    return whole;
}

Result<Image> take_page(LoadContext& in, FlattenedSprite& whole, std::size_t page, const FormatLimits& limits) {
    if (page >= whole.pages.size()) return Image::filled(1, 1);
    if (whole.pages[page]) return *std::exchange(whole.pages[page], std::nullopt);
    Result<Image> image = with_pages<Image>(
        whole.file.bytes(), limits, [&](File&, Pages& pages) { return draw_page(pages, page, whole.settings); });
    if (image) in.set_size_bytes(image->bytes().size());
    return image;
}

/// Only a loader's first step may ask for other assets, so it lays the pages out too, to learn how many there are.
SpriteDraft request_pages(LoadContext& in, File& file, const Pages& pages) {
    for (std::string& warning : file.warnings) in.warn(std::move(warning));
    SpriteDraft draft{in.load<FlattenedSprite>(in.name()), {}};
    for (std::size_t page = 0; page < pages.count(); ++page) {
        draft.pages.push_back(in.load<Image>(std::string{in.name()} + '#' + page_label(page)));
    }
    return draft;
}

Result<SpriteSheet> finish_sprite(LoadContext& in, SpriteDraft& draft) {
    const FlattenedSprite& whole = *draft.flattened;
    if (whole.pages.size() != draft.pages.size()) return broken("it changed while it was read");
    SpriteSheet sheet = whole.sheet;
    sheet.image = draft.pages.front();
    for (std::size_t at = 0; at < sheet.frames.size(); ++at) {
        if (const std::size_t page = whole.frame_pages[at]; page > 0) sheet.frames[at].image = draft.pages[page];
    }
    in.set_size_bytes(sizeof(sheet) + heap_bytes(sheet));
    return sheet;
}

}  // namespace

void add_loaders(Assets& assets, const FormatLimits& limits) {
    const LoaderOptions options{.extensions = extensions(), .yields = true};
    assets.add_in_place_loader<FlattenedSprite>(
        [limits](LoadContext& in) {
            return with_pages<FlattenedSprite>(
                in.bytes(), limits, [&](File& file, Pages& pages) { return flatten_sprite(in, file, pages); });
        },
        [](LoadContext&, FlattenedSprite& first) -> Result<std::unique_ptr<FlattenedSprite>> {
            return std::make_unique<FlattenedSprite>(std::move(first));
        },
        [](LoadContext&, FlattenedSprite& saved, FlattenedSprite& whole) -> Result<void> {
            saved.labels = std::max(saved.labels, whole.labels);
            whole = std::move(saved);
            return {};
        });
    assets.add_part_loader<Image, FlattenedSprite>(
        [](const FlattenedSprite& whole) {
            std::vector<std::string> labels(whole.labels);
            for (std::size_t page = 0; page < labels.size(); ++page) labels[page] = page_label(page);
            return labels;
        },
        [limits](LoadContext& in, const Handle<FlattenedSprite>& whole, std::size_t page) {
            return take_page(in, *whole, page, limits);
        },
        options);
    assets.add_loader<SpriteSheet>(
        [limits](LoadContext& in) {
            return with_pages<SpriteDraft>(in.bytes(), limits,
                                           [&](File& file, Pages& pages) { return request_pages(in, file, pages); });
        },
        finish_sprite, options);
}

}  // namespace kitloft::detail::ase
