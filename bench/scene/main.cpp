#include "rows.hpp"
#include "support/compare.hpp"

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    bench::frame_rows();
    bench::large_map_row();
    bench::effect_rows();
}
