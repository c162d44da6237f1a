#pragma once

#include <string>
#include <vector>

#include "formats/files.hpp"
#include "tools/run_command.hpp"

namespace kitloft::test {

/// The picture that a command, which must succeed, writes to out.png.
inline Image picture_written_by(const support::TempFolder& folder, const std::vector<std::string>& arguments) {
    const support::Outcome outcome = support::run_kitloft(folder, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    Files files;
    files.assets.mount(folder.text_path());
    const Handle<Image> image = files.assets.load_now<Image>("out.png");
    EXPECT_TRUE(image.ready());
    return image.ready() ? *image : Image::filled(1, 1);
}

}  // namespace kitloft::test
