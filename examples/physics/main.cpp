// Box2D bodies tied to entities through observers. A left click drops a ball, and a right click takes a thing away.

#include "playground.hpp"

int main(int argc, char** argv) {
    return kitloft::run_app(argc, argv, physics::options(), physics::set_up);
}
