#include <kitloft/pack/zip_source.hpp>

namespace kitloft {

Result<std::shared_ptr<Source>> zip_source(std::string_view /*path*/) {
    return Error{"this game is built without libzip", ErrorCode::unsupported};
}

}  // namespace kitloft
