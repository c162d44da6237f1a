// Breakout in the object style. Arrows, A and D, the mouse or a pad steer; space serves, P pauses and R restarts.

#include "game.hpp"

int main(int argc, char** argv) {
    return kitloft::run_app(argc, argv, breakout::options(), breakout::set_up);
}
