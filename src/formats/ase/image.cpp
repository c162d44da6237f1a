#include "formats/ase/image.hpp"

#include "formats/ase/flatten.hpp"

namespace kitloft::detail::ase {

Result<Image> decode_first_frame(ByteView bytes, ImageDecoding& decoding) {
    const Result<File> file = read_file(as_text(bytes), decoding.limits);
    if (!file) return file.error();
    Flattener flattener{*file, decoding.limits};
    const Frame& frame = file->frames.front();
    if (const Result<void> fits = flattener.admit(frame); !fits) return fits.error();
    if (const Result<void> fits = decoding.admit(file->canvas.x, file->canvas.y); !fits) return fits.error();
    Image image = Image::filled(file->canvas.x, file->canvas.y);
    if (const Result<void> drawn = flattener.draw(frame, {{0, 0}, file->canvas}, image, {0, 0}); !drawn) {
        return drawn.error();
    }
    return image;
}

}  // namespace kitloft::detail::ase
