#include <utility>

#include "command.hpp"
#include "preview/subject.hpp"

namespace kitloft::tool {
namespace {

constexpr float text_scale = 2;
constexpr float margin = 8;

struct ViewArguments : FileArguments {
    int frames = 0;
    std::string screenshot;
    PoseChoice pose;
    std::string region;
    std::string prefabs;
};

/// Shows a file from when it can be loaded, and until then a placeholder under the error.
class Viewer final : public Screen {
public:
    Viewer(App& app, std::string path, const ViewArguments& file) : Screen(app), path_(std::move(path)), file_(file) {
        open();
    }

    /// Why the file, as it was last saved, is not shown.
    [[nodiscard]] const Error* error() const { return subject_ ? subject_->error() : &unopened_; }

    [[nodiscard]] Result<void> check_options() const {
        if (subject_ && !is_world_ && !(file_.region.empty() && file_.prefabs.empty()))
            return Error{path_ + ": --region and --prefabs are for worlds, and this is none.", ErrorCode::bad_usage};
        return ready() ? subject_->check_options() : Result<void>{};
    }

    /// Does nothing until the file has loaded.
    void fit() {
        if (!ready()) return;
        subject_->fit(glm::vec2{app().window().pixel_size()} * 0.9F);
        fitted_ = true;
    }

private:
    /// The cache remembers a failure until the file changes, so trying on every step reads nothing.
    void open() {
        const Result<OpenedFile> file = identify_file(assets(), path_);
        if (file) {
            is_world_ = file->kind == FileKind::world || file->kind == FileKind::scene_world;
            subject_ = open_subject(assets(), *file, subject_options());
        } else {
            unopened_ = file.error();
        }
    }

    [[nodiscard]] SubjectOptions subject_options() const {
        // A picture should not depend on how quickly the files came.
        const bool waits = file_.frames > 0 || !file_.screenshot.empty();
        SubjectOptions options{.pose = file_.pose,
                               .regions = waits ? LoadRegions::nearby : LoadRegions::nearby_in_background,
                               .region = file_.region};
        if (!file_.prefabs.empty()) options.prefab_folder = file_.path_in_mount(file_.prefabs);
        return options;
    }

    [[nodiscard]] bool ready() const { return subject_ && subject_->asset().ready(); }

    void step() override {
        if (input().pressed(Key::escape)) app().quit();
        if (!subject_) open();
        if (!ready()) return;
        if (!fitted_ || input().pressed(Key::f)) fit();
        subject_->step(app(), time().step_seconds);
    }

    void draw(DrawList& list) override {
        const glm::ivec2 pixels = app().window().pixel_size();
        list.set_view({});
        if (!ready()) {
            const glm::vec2 middle = glm::vec2{pixels} / 2.0F;
            list.image_in(ImageRef::placeholder(), {middle.x - 64, middle.y - 64, 128, 128});
        } else if (fitted_) {
            subject_->draw(list, pixels);
            draw_note(list, subject_->caption() + "   F: fit", {0, 0, 0, 170}, false);
        }
        if (const Error* problem = error()) draw_note(list, file_.shown(problem->message), {140, 20, 30, 230}, true);
    }

    void draw_note(DrawList& list, const std::string& text, Color background, bool at_top) const {
        const glm::vec2 pixels{app().window().pixel_size()};
        const TextFormat format{.wrap_width = (pixels.x - 2 * margin) / text_scale};
        const float height = measure_text(Font{}, text, format).y * text_scale + 2 * margin;
        const float top = at_top ? 0 : pixels.y - height;
        list.fill_rect({0, top, pixels.x, height}, {background});
        list.text(text, Affine::place({margin, top + margin}, 0, glm::vec2{text_scale}), {.format = format});
    }

    std::string path_;
    const ViewArguments& file_;
    std::unique_ptr<Subject> subject_;
    Error unopened_;
    bool is_world_ = false;
    bool fitted_ = false;
};

Result<void> view(const ViewArguments& arguments) {
    if (arguments.frames < 0) return Error{"--frames cannot be negative.", ErrorCode::bad_usage};
    const auto made = App::create({.title = arguments.file + " - kitloft view",
                                   .background = {52, 56, 66, 255},
                                   .log = arguments.log(),
                                   .frames = static_cast<std::uint64_t>(arguments.frames),
                                   .screenshot = arguments.screenshot});
    if (!made) return made.error();
    App& app = **made;
    const Result<std::string> path = mount_file(app.assets(), arguments);
    if (!path) return path.error();

    if (!arguments.prefabs.empty() && !app.assets().files(arguments.path_in_mount(arguments.prefabs)))
        return Error{arguments.prefabs + ": there is no such folder of prefabs.", ErrorCode::not_found};

    auto screen = std::make_unique<Viewer>(app, *path, arguments);
    Viewer& viewer = *screen;
    const bool unseen = !app.has_display() && arguments.frames == 0;
    // Saving the file can fix anything but an extension that Kitloft does not read.
    if (const Error* error = viewer.error()) {
        if (unseen || detail::kind_by_extension(path->substr(0, path->rfind('#'))) == FileKind::unknown) return *error;
    }
    if (Result<void> chosen = viewer.check_options(); !chosen) return chosen;
    if (unseen) {
        return Error{"There is no display to open a window on. Try `kitloft render`, or --frames N --screenshot FILE.",
                     ErrorCode::device};
    }

    if (!arguments.screenshot.empty()) {
        viewer.fit();  // A world reads its regions' files only now.
        if (Result<void> checked = check_picture_output(app.assets(), arguments, arguments.screenshot); !checked) {
            return checked;
        }
    }

    app.screens().push(std::move(screen));
    if (Result<void> ran = app.run(); !ran) return ran;
    if (const Error* error = viewer.error()) return *error;
    return {};
}

}  // namespace

Command view_command() {
    const auto arguments = std::make_shared<ViewArguments>();
    Command command =
        file_command("view", "Show one asset in a window, and again whenever it is saved", arguments, view);
    command.parameters.push_back({"--frames", &arguments->frames, "End after this many frames", false, "N"});
    command.parameters.push_back(
        {"--screenshot", &arguments->screenshot, "Save the last frame as a PNG", false, "FILE"});
    command.parameters.push_back({"--region", &arguments->region, "Start over this region of a world", false, "NAME"});
    command.parameters.push_back({"--prefabs", &arguments->prefabs,
                                  "Show the objects of a world's maps as the prefabs in this folder", false, "DIR"});
    arguments->pose.add_parameters(command);
    return command;
}

}  // namespace kitloft::tool
