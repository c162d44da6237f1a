#include "pose_choice.hpp"

#include <charconv>
#include <cmath>
#include <span>

#include "core/quote.hpp"
#include "media/model/rig_access.hpp"

namespace kitloft::tool {

void PoseChoice::add_parameters(Command& command) {
    command.parameters.push_back(
        {"--clip", &clip, "Pose a model by this clip: its number from 0, or its name", false, "N"});
    command.parameters.push_back({"--at", &seconds, "The time in that clip", false, "SECONDS"});
}

Result<void> PoseChoice::check_kind(const OpenedFile& file) const {
    if (file.kind == FileKind::model || (clip.empty() && !seconds)) return {};
    return Error{file.path + ": --clip and --at are for models, and this is none.", ErrorCode::bad_usage};
}

Result<const ModelClip*> PoseChoice::find_clip(const Model& model, std::string_view path) const {
    if (clip.empty() && !seconds) return nullptr;
    if (!std::isfinite(seconds.value_or(0))) return Error{"--at must be a number of seconds.", ErrorCode::bad_usage};
    const std::span<const ModelClip> clips = detail::clips_of(model);
    if (clips.empty()) return Error{std::string{path} + ": it has no clips.", ErrorCode::bad_usage};
    std::size_t number = 0;
    const auto [end, fault] = std::from_chars(clip.data(), clip.data() + clip.size(), number);
    if (clip.empty() || (fault == std::errc{} && end == clip.data() + clip.size() && number < clips.size()))
        return &clips[number];
    if (const ModelClip* named = model.rig->find_clip(clip)) return named;

    std::string message = std::string{path} + ": there is no clip " + detail::in_quotes(clip) + ". It has:";
    for (std::size_t i = 0; i < clips.size(); ++i) {
        message += (i == 0 ? " " : ", ") + std::to_string(i) + ' ' + detail::in_quotes(clips[i].name);
    }
    return Error{message + '.', ErrorCode::bad_usage};
}

}  // namespace kitloft::tool
