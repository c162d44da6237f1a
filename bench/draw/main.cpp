#include "rows.hpp"
#include "support/compare.hpp"

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    bench::sprite_row(true);
    bench::sprite_row(false);
    bench::model_row();
    bench::character_row();
    bench::streaming_row(0);
    bench::streaming_row(4);
    bench::streaming_row(0, true);
}
