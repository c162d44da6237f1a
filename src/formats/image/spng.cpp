#include "formats/image/png_library.hpp"

#if KITLOFT_HAS_SPNG

#include <memory>
#include <string>

#include <spng.h>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Error broken_png(int status) {
    const bool cut = status == SPNG_IO_EOF || status == SPNG_EIDAT_TOO_SHORT;
    return broken_file("PNG", cut ? cut_short : spng_strerror(status));
}

int read_png_chunks(spng_ctx* /*context*/, void* chunks, void* into, std::size_t size) {
    return static_cast<PngChunks*>(chunks)->read({static_cast<char*>(into), size}) ? 0 : SPNG_IO_EOF;
}

}  // namespace

Result<Image> decode_png_chunks(PngChunks& chunks, const PngAdmitter& admit) {
    // Each chunk's CRC is checked, so zlib's own checksum would only cover the same bytes again.
    const Context context{spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free};
    spng_set_png_stream(context.get(), read_png_chunks, &chunks);

    spng_ihdr header{};
    if (const int status = spng_get_ihdr(context.get(), &header)) return broken_png(status);
    Result<Image> image = admit(header.width, header.height, header.bit_depth);
    if (!image) return image;

    const std::size_t width = header.width;
    int status =
        spng_decode_image(context.get(), nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE);
    for (spng_row_info row{}; status == 0 && (status = spng_get_row_info(context.get(), &row)) == 0;) {
        const std::size_t start = row.row_num * width;
        if (image->pixels.size() < start + width) image->pixels.resize(start + width);
        status = spng_decode_row(context.get(), &image->pixels[start], width * sizeof(Color));
    }
    if (status != SPNG_EOI) return broken_png(status);
    // The CRC of the last pixels comes after them.
    status = spng_decode_chunks(context.get());
    if (status != 0) return broken_png(status);
    return image;
}

Result<std::vector<std::byte>> encode_png_pixels(const Image& image) {
    const Context context{spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free};
    std::vector<std::byte> file;
    const auto append = [](spng_ctx* /*context*/, void* user, void* data, std::size_t size) {
        auto& out = *static_cast<std::vector<std::byte>*>(user);
        out.insert(out.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + size);
        return 0;
    };
    spng_set_png_stream(context.get(), append, &file);
    spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
    spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB | SPNG_FILTER_CHOICE_UP);

    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(image.width);
    header.height = static_cast<std::uint32_t>(image.height);
    header.bit_depth = 8;
    header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    spng_set_ihdr(context.get(), &header);
    if (const int status = spng_encode_image(context.get(), image.pixels.data(), image.bytes().size(), SPNG_FMT_PNG,
                                             SPNG_ENCODE_FINALIZE)) {
        return Error{std::string{"cannot make a PNG: "} + spng_strerror(status)};
    }
    return file;
}

}  // namespace kitloft::detail

#endif
