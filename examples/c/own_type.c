// Loads a type of the program's own through callbacks.

#include <stdio.h>
#include <stdlib.h>

#include <kitloft/kitloft.h>

typedef struct Sign {
    const char* text;
} Sign;

static void* load_sign(KitloftFile* file, void* user) {  // On a worker.
    (void)user;
    if (file->size == 0) return kitloft_file_fail(file, 0, "the sign is blank. Write something on it");
    Sign* sign = malloc(sizeof *sign);
    if (sign == NULL) return kitloft_file_fail(file, 0, "out of memory");
    sign->text = kitloft_file_text(file);
    kitloft_file_keep(file);  // The text now lasts as long as the sign.
    return sign;
}

static void free_sign(void* sign, void* user) {
    (void)user;
    free(sign);
}

static void swap_signs(void* sign, void* fresh, void* user) {  // So that a reload keeps the address.
    (void)user;
    const Sign old = *(Sign*)sign;
    *(Sign*)sign = *(Sign*)fresh;
    *(Sign*)fresh = old;
}

int main(void) {
    KitloftAssets* assets = kitloft_create(NULL);
    kitloft_mount(assets, "assets");
    const KitloftLoader signs = {
        .struct_size = sizeof signs, .type = "Sign", .load = load_sign, .free_asset = free_sign, .swap = swap_signs};
    kitloft_add_loader(assets, &signs);

    const KitloftHandle handle = kitloft_load_now(assets, "Sign", "sign.txt");
    const Sign* sign = kitloft_get(assets, handle);
    printf("%s", sign != NULL ? sign->text : kitloft_error(assets, handle));

    kitloft_release(assets, handle);
    if (kitloft_retain(assets, handle) != KITLOFT_OK) puts(kitloft_last_error(assets));
    kitloft_destroy(assets);
    return EXIT_SUCCESS;
}
