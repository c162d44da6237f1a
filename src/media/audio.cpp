#include <kitloft/media/audio.hpp>

namespace kitloft {

Result<std::unique_ptr<AudioDecoder>> AudioStream::open() const {
    if (!encoded) return Error{"this AudioStream holds no sound. Load one from a file, or set its `encoded`."};
    return encoded->open();
}

}  // namespace kitloft
