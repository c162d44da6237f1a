#include "command.hpp"

namespace kitloft::tool {

Command pack_command() {
    return {"pack", "Write a folder as one ZIP archive", {}, []() -> Result<void> { return Error{"not built yet."}; }};
}

}  // namespace kitloft::tool
