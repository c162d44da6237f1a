#include <cmath>

#include <kitloft/formats/png.hpp>

#include "command.hpp"
#include "preview/sheet_frame.hpp"
#include "preview/subject.hpp"

namespace kitloft::tool {
namespace {

struct RenderArguments : FileArguments {
    std::string output;
    bool no_objects = false;
    bool shapes = false;
    std::optional<int> frame;
    PoseChoice pose;
};

Result<void> render(const RenderArguments& arguments) {
    const auto app = App::create(
        {.display = Display::hidden, .assets = {}, .audio = {.output = AudioOutput::silent}, .log = arguments.log()});
    if (!app) return app.error();
    Assets& assets = (*app)->assets();
    const Result<OpenedFile> file = open_file(assets, arguments);
    if (!file) return file.error();
    if (Result<void> suits = arguments.pose.check_kind(*file); !suits) return suits;
    if (arguments.frame && file->kind != FileKind::sprite_sheet) {
        return Error{file->path + ": --frame is for sprite sheets, and this is none.", ErrorCode::bad_usage};
    }
    const ShowObjects objects = arguments.no_objects ? ShowObjects::none
                                : arguments.shapes   ? ShowObjects::all
                                                     : ShowObjects::pictures;
    const std::unique_ptr<Subject> subject = open_subject(assets, *file, {objects, arguments.frame, arguments.pose});
    if (!subject->asset().ready()) return *subject->asset().error();
    if (Result<void> chosen = subject->check_options(); !chosen) return chosen;

    const glm::vec2 size{std::ceil(subject->own_size().x), std::ceil(subject->own_size().y)};
    const int limit = (std::min)((*app)->renderer().size_limit(), FormatLimits{}.image_side_pixels);
    if (!(size.x >= 1 && size.y >= 1)) return Error{arguments.file + ": there is nothing in it to draw."};
    if (std::max(size.x, size.y) > static_cast<float>(limit)) {
        return Error{arguments.file + ": its picture would be " + std::to_string(std::llround(size.x)) + " by " +
                         std::to_string(std::llround(size.y)) + " pixels, and the limit is " + std::to_string(limit) +
                         " a side. `kitloft view` can show it.",
                     ErrorCode::over_limit};
    }

    subject->fit(size);  // A world of scenes reads its regions' files only now.
    if (const Error* error = subject->error()) return *error;
    if (Result<void> checked = check_picture_output(assets, arguments, arguments.output); !checked) return checked;
    if (const Handle<SpriteSheet> sheet = subject->asset().as<SpriteSheet>(); arguments.frame && sheet.ready()) {
        return save_png(picture_of_frame(*sheet, sheet->frames[*arguments.frame], size), arguments.output);
    }
    DrawList list;
    subject->draw(list, size);
    const Result<Image> picture = (*app)->renderer().capture(list, size);
    if (!picture) return picture.error();
    return save_png(*picture, arguments.output);
}

}  // namespace

Command render_command() {
    const auto arguments = std::make_shared<RenderArguments>();
    Command command = file_command("render", "Draw one asset into a PNG file, with no window", arguments, render);
    command.parameters.push_back({"-o,--output", &arguments->output, "The file to write", true, "OUT.png"});
    command.parameters.push_back({"--no-objects", &arguments->no_objects, "Leave out a map's object layers"});
    command.parameters.push_back(
        {"--shapes", &arguments->shapes, "Outline a map's shapes, which are otherwise invisible"});
    command.parameters.push_back(
        {"--frame", &arguments->frame, "Draw only this frame of a sprite sheet, counting from 0", false, "N"});
    arguments->pose.add_parameters(command);
    return command;
}

}  // namespace kitloft::tool
