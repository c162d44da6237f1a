#pragma once

#include <cerrno>
#include <memory>

#include <zip.h>

namespace kitloft::detail {

using ZipHandle = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// A `zip_source_callback` that lets libzip call `Stream::answer`. A failure is told as `Stream::error_code`.
template <class Stream>
zip_int64_t answer_libzip(void* stream, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    if (command != ZIP_SOURCE_ERROR) return static_cast<Stream*>(stream)->answer(data, length, command);
    zip_error_t error;
    zip_error_init(&error);
    zip_error_set(&error, Stream::error_code, errno);
    return zip_error_to_data(&error, data, length);
}

/// Null, with `error` set, if it cannot be opened. `stream` must outlast the handle.
template <class Stream>
ZipHandle open_zip(Stream& stream, int flags, zip_error_t* error) {
    zip_source_t* source = zip_source_function_create(answer_libzip<Stream>, &stream, error);
    ZipHandle zip{zip_open_from_source(source, flags, error), zip_discard};
    if (!zip) zip_source_free(source);
    return zip;
}

}  // namespace kitloft::detail
