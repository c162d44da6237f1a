#include "formats/image/png_library.hpp"

#if KITLOFT_HAS_LIBPNG

#include <algorithm>
#include <csetjmp>
#include <string>
#include <utility>

#include <png.h>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

/// libpng reports a failure by a long jump. All that has a destructor lives outside the frames that it skips.
class LibpngReader {
public:
    explicit LibpngReader(PngChunks& chunks) noexcept { png_set_read_fn(png_, &chunks, on_read); }
    LibpngReader(const LibpngReader&) = delete;
    LibpngReader& operator=(const LibpngReader&) = delete;
    ~LibpngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Result<Image> read(const PngAdmitter& admit) {
        if (!read_header()) return broken_file("PNG", cause_);
        Result<Image> image =
            admit(png_get_image_width(png_, info_), png_get_image_height(png_, info_), png_get_bit_depth(png_, info_));
        if (image && !read_pixels(*image)) return broken_file("PNG", cause_);
        return image;
    }

private:
    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(png_, info_);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_expand(png_);
        png_set_strip_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        const auto width = static_cast<std::size_t>(image.width);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t start = 0; start < width * image.height; start += width) {
                image.pixels.resize(std::max(image.pixels.size(), start + width));
                png_read_row(png_, reinterpret_cast<png_bytep>(&image.pixels[start]), nullptr);
            }
        }
        png_read_end(png_, nullptr);
        return true;
    }

    static void on_read(png_structp png, png_bytep into, std::size_t size) {
        if (!static_cast<PngChunks*>(png_get_io_ptr(png))->read({reinterpret_cast<char*>(into), size})) {
            png_error(png, ran_out);
        }
    }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        const std::string_view cause = message;
        *static_cast<std::string*>(png_get_error_ptr(png)) = cause == ran_out ? std::string_view{cut_short} : cause;
        png_longjmp(png, 1);
    }

    static constexpr const char* ran_out = "Not enough image data";  // In libpng's own words.

    std::string cause_;
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &cause_, on_error, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<Image> decode_png_chunks(PngChunks& chunks, const PngAdmitter& admit) {
    return LibpngReader{chunks}.read(admit);
}

Result<std::vector<std::byte>> encode_png_pixels(const Image& image) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = static_cast<png_uint_32>(image.width);
    header.height = static_cast<png_uint_32>(image.height);
    header.format = PNG_FORMAT_RGBA;
    header.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::vector<std::byte> file(size);
    if (png_image_write_to_memory(&header, file.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        return Error{std::string{"cannot make a PNG: "} + header.message};
    }
    file.resize(size);
    return file;
}

}  // namespace kitloft::detail

#endif
