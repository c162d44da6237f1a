#pragma once

#include <deque>

#include <kitloft/inspector_panels/inspector.hpp>

namespace kitloft::detail {

class TimingPanel {
public:
    void draw(const Inspected& target);

private:
    void draw_frames();

    std::deque<float> frame_seconds_;
};

}  // namespace kitloft::detail
