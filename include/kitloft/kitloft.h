// Kitloft's asset cache for C99 and later: background loading and hot reload for any type. Link `kitloft::c`.
//
// No call throws. One that fails returns NULL, a zero handle or a result other than `KITLOFT_OK`, and
// `kitloft_last_error` has the reason. That covers NULL arguments, and handles that are zero, released or from another
// `KitloftAssets`.
//
// Only calls marked "Owner" create, change or free assets. The first thread to make one is the owning thread; they are
// refused on any other, and inside a callback. All other calls are safe on any thread, but read an asset, its state or
// its error only while no other thread is inside an "Owner" call.
//
// Later releases add fields only at the end of a struct, where zero keeps today's behaviour. In a struct that you fill,
// set `struct_size` to its `sizeof`, so that the library knows which fields your program has.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <kitloft/core/version.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): C has no `using`, and no scope for its constants.

/// Later releases may add failures.
typedef enum KitloftResult {
    KITLOFT_OK = 0,
    KITLOFT_BAD_HANDLE = 1,    ///< It is zero, has been released, or is from another `KitloftAssets`.
    KITLOFT_BAD_ARGUMENT = 2,  ///< Such as NULL, a type with no loader, or a struct without its size.
    KITLOFT_NOT_OWNER = 3,     ///< An "Owner" call was made on another thread, or inside a callback.
    KITLOFT_NOT_FOUND = 4,     ///< There is no such folder or archive.
    KITLOFT_UNSUPPORTED = 5,   ///< This build of Kitloft cannot do it.
    KITLOFT_FAILED = 6         ///< Anything else, such as a broken archive or a lack of memory.
} KitloftResult;

// The cache

/// An asset cache: loads files on worker threads, and shares one asset among all requests for it. Two caches share
/// nothing.
typedef struct KitloftAssets KitloftAssets;

/// Start from `KITLOFT_DEFAULT_OPTIONS`.
typedef struct KitloftOptions {
    size_t struct_size;
    /// The memory budget. Assets with no handle stay cached while the total size of all assets is within it. 0 evicts
    /// them at the next update.
    size_t budget_bytes;
    /// The number of worker threads: negative for one per core, 8 at most. With 0, "Owner" calls do the work.
    int workers;
    /// Hot reload (live reload): polls the files of ready and failed assets, and loads them again when they change.
    bool hot_reload;
    /// Is called with each warning and error, on the owning thread. With NULL they go to standard error.
    void (*log)(const char* message, bool is_error, void* user);
    void* user;
} KitloftOptions;

#define KITLOFT_DEFAULT_OPTIONS {sizeof(KitloftOptions), (size_t)256 << 20, -1, false, NULL, NULL}

/// `options` may be NULL for the defaults. On failure it returns NULL and prints the reason to standard error. If the
/// system refuses to start a worker thread, the cache works with fewer, or with none.
KitloftAssets* kitloft_create(const KitloftOptions* options);

/// Owner. Waits for `load` callbacks that are running, frees every asset whether held or not, and then frees the cache.
/// NULL is allowed.
KitloftResult kitloft_destroy(KitloftAssets* assets);

/// Returns why this thread's latest failed call on `assets` failed, or "" if none has. Never NULL, even for a NULL
/// `assets`. Valid until the thread's next failed call on it.
const char* kitloft_last_error(KitloftAssets* assets);

/// Mounts a folder, named in UTF-8. A relative one is looked for beside the executable, then in the working directory.
/// A later mount overrides an earlier one, file by file. A failure is also logged, as a warning.
KitloftResult kitloft_mount(KitloftAssets* assets, const char* folder);
/// The same for a ZIP archive. Returns `KITLOFT_UNSUPPORTED` if Kitloft was built without `kitloft::pack`.
KitloftResult kitloft_mount_zip(KitloftAssets* assets, const char* file);
/// Takes out the latest mount of this folder or archive, or returns `KITLOFT_NOT_FOUND`. Assets that were read from it
/// stay valid. They switch to another mount's files only with `hot_reload` or at `kitloft_reload_changed`.
KitloftResult kitloft_unmount(KitloftAssets* assets, const char* path);

/// Owner. Call it once a frame. Finishes loads and reloads for about 2 ms, and evicts unheld assets, least recently
/// used (LRU) first, while the total is over budget.
KitloftResult kitloft_update(KitloftAssets* assets);
/// Owner. Does the work of `kitloft_update`, with no time limit, and blocks until nothing is loading.
KitloftResult kitloft_wait(KitloftAssets* assets);
/// Owner. Checks every asset's files now, with or without `hot_reload`, and starts reloading those that have changed.
KitloftResult kitloft_reload_changed(KitloftAssets* assets);
/// Owner. Frees every asset that has no handle, whatever the budget.
KitloftResult kitloft_free_unused(KitloftAssets* assets);
/// Owner. Releases every handle, however often it was retained, and frees every asset. Mounts and loaders stay.
KitloftResult kitloft_free_all(KitloftAssets* assets);

/// A mesh counts as several assets: itself, the parsed model and the model's images.
typedef struct KitloftStats {
    size_t struct_size;
    size_t hits;            ///< Requests that found their asset cached, loading or failed.
    size_t misses;          ///< Requests that started a load.
    size_t loaded;          ///< Assets that are ready now.
    size_t resident_bytes;  ///< Their total size, as the budget counts it.
    size_t loading;         ///< Loads and reloads in progress.
    size_t failed;          ///< Failed assets that are cached now.
    size_t reloads;         ///< Reloads that succeeded.
} KitloftStats;

/// Fills `stats`. Set its `struct_size` first.
KitloftResult kitloft_stats(KitloftAssets* assets, KitloftStats* stats);
/// Returns how many assets of one type are in memory, held or not.
size_t kitloft_count(KitloftAssets* assets, const char* type);

// Handles

/// Refers to an asset. Copying it does not change the reference count, and its fields are private. `{0}` refers to
/// nothing. After its last release it is stale for good, even if the same file is loaded again.
typedef struct KitloftHandle {
    uint64_t generation;
    uint64_t index;
} KitloftHandle;

typedef enum KitloftState {
    KITLOFT_STATE_INVALID = 0,  ///< The handle is zero, has been released, or is from another `KitloftAssets`.
    KITLOFT_STATE_LOADING = 1,  ///< The first load has not ended.
    KITLOFT_STATE_READY = 2,    ///< There is a value, even if a later reload is under way or has failed.
    KITLOFT_STATE_FAILED = 3    ///< There is no value, and `kitloft_error` says why.
} KitloftState;

/// Starts loading a file with the loader of `type`, and returns at once. Release the handle once for each call. The
/// same type and path give the same asset, however the path is spelled. A missing or broken file still gives a handle,
/// which fails, and becomes ready if the file is fixed and reloaded.
KitloftHandle kitloft_load(KitloftAssets* assets, const char* type, const char* path);
/// Owner. The same, but synchronous: the handle is ready or failed when it returns.
KitloftHandle kitloft_load_now(KitloftAssets* assets, const char* type, const char* path);

/// Raises or lowers the priority of a load in progress, and of its dependencies. Loads start at 0, and higher ones go
/// first. Does nothing unless the asset is loading.
KitloftResult kitloft_set_priority(KitloftAssets* assets, KitloftHandle handle, int priority);

/// Increments the reference count. Match it with one more release.
KitloftResult kitloft_retain(KitloftAssets* assets, KitloftHandle handle);
/// Decrements the reference count. An asset whose count is 0 is freed by a later "Owner" call, never by this one.
KitloftResult kitloft_release(KitloftAssets* assets, KitloftHandle handle);

KitloftState kitloft_state(KitloftAssets* assets, KitloftHandle handle);
/// Returns what the loader made, or NULL unless the asset is ready. Valid until the next "Owner" call; or, if the
/// loader has `swap`, until the handle is released or the loader is removed.
void* kitloft_get(KitloftAssets* assets, KitloftHandle handle);
/// Returns why the last load or reload failed, or NULL if it did not. Valid until the next "Owner" call. For an invalid
/// handle it returns `kitloft_last_error`.
const char* kitloft_error(KitloftAssets* assets, KitloftHandle handle);
/// Returns 0 until the asset is ready, then a number that every successful load or reload increments.
uint32_t kitloft_version(KitloftAssets* assets, KitloftHandle handle);
/// Whether two handles are equal. Valid handles to the same asset always are.
bool kitloft_same(KitloftHandle a, KitloftHandle b);

// Your own types

/// A file that a loader is given or has read. Only the library creates one. It is valid until the load's last callback
/// returns. Call the `kitloft_file_` functions only inside `load` and `finish`.
typedef struct KitloftFile {
    const char* path;            ///< From the root of the mounts, in the file's own letter case.
    const unsigned char* bytes;  ///< Not null-terminated. Never NULL.
    size_t size;
} KitloftFile;

/// `struct_size`, `type` and `load` are required. Leave the rest zero unless you use them.
typedef struct KitloftLoader {
    size_t struct_size;
    /// Any name, by which `kitloft_load` asks for this loader. It is copied.
    const char* type;
    /// Runs on several workers at once. Returns the asset or, if there is a `finish`, the decoded data to pass to that.
    /// Return NULL to fail the load.
    void* (*load)(KitloftFile* file, void* user);
    /// Frees an asset, on the owning thread. Its dependencies can still be read.
    void (*free_asset)(void* asset, void* user);
    /// An optional second step, for GPU and audio objects. It runs on the owning thread, after the dependencies have
    /// loaded. Returns the asset, which may be `decoded` itself. Return NULL to fail the load.
    void* (*finish)(KitloftFile* file, void* decoded, void* user);
    /// With `finish`: frees what `load` returned unless that became the asset, also when the load is cancelled or
    /// fails. It runs on the owning thread.
    void (*free_decoded)(void* decoded, void* user);
    /// Optional: exchanges the contents of the two, so that a reload keeps the asset's address. `fresh` is then freed.
    /// Without it a reload frees the old asset, and `kitloft_get` returns the new one.
    void (*swap)(void* asset, void* fresh, void* user);
    void* user;
} KitloftLoader;

/// Fails if the type has a loader already, or its name begins with "kitloft.". A reload that fails keeps the last good
/// asset.
KitloftResult kitloft_add_loader(KitloftAssets* assets, const KitloftLoader* loader);
/// Owner. Call it before destroying the device or library that the type needs. Frees every asset of the type, held or
/// not, and never calls the loader again. Their handles are failed, and load again if the type is given another loader.
KitloftResult kitloft_remove_loader(KitloftAssets* assets, const char* type);

/// Sets the reason for a failure, and returns NULL for your callback to return. The message is prefixed with the file's
/// path, and with `line` unless that is 0.
void* kitloft_file_fail(KitloftFile* file, int line, const char* message);
/// Returns the bytes as null-terminated text without any byte-order mark, converted to UTF-8 if the mark is UTF-16's.
const char* kitloft_file_text(KitloftFile* file);
/// Keeps the file's path, bytes and text valid until the asset is freed or reloaded, without copying them. Use it for
/// music, fonts and anything else that reads from them after the load.
void kitloft_file_keep(KitloftFile* file);
/// Sets the asset's size in the memory budget. The default is the size of its file.
void kitloft_file_set_size_bytes(KitloftFile* file, size_t size_bytes);

/// Reads another file, relative to this one. Hot reload watches it: the asset reloads when it changes, appears or is
/// deleted. Returns NULL if it cannot be read; if your callback then returns NULL, that is the load's error.
KitloftFile* kitloft_file_read(KitloftFile* file, const char* path);
/// Call it only in `load`. Starts loading a dependency, relative to this file. The asset waits for it, fails if it
/// fails, and reloads after it reloads. The handle is valid until the asset is freed or reloaded; do not release it.
/// After a bad argument it is zero, and the load fails.
KitloftHandle kitloft_file_load(KitloftFile* file, const char* type, const char* path);

// OpenGL meshes

/// The type of OBJ and glTF models as OpenGL meshes. `kitloft_get` gives a `const KitloftMesh*`.
#define KITLOFT_MESH "kitloft.mesh"

/// The triangles of one material: `glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, index_offset)`.
typedef struct KitloftMeshPart {
    const void* index_offset;
    int index_count;
    /// A `GL_TEXTURE_2D` of RGBA8, sRGB and unconverted; 0 if there is none, and a placeholder if it is missing.
    unsigned texture;
    float color[4];  ///< Red, green, blue and alpha from 0 to 1, sRGB.
} KitloftMeshPart;

/// A reload keeps this struct's address and changes what is in it.
typedef struct KitloftMesh {
    /// For `glBindVertexArray`. The attributes are 0, `vec3` position; 1, `vec3` normal; 2, `vec2` uv; and 3, `vec4`
    /// colour.
    unsigned vertex_array;
    size_t part_count;
    const KitloftMeshPart* const* parts;
    float bounds_min[3];
    float bounds_max[3];
} KitloftMesh;

/// Adds the loader of `KITLOFT_MESH`. Files are parsed on workers. OpenGL is called only inside "Owner" calls, during
/// which an OpenGL 3.3 or OpenGL ES 3.0 context must be current. Before destroying the context, call `kitloft_destroy`,
/// `kitloft_free_all` or `kitloft_remove_loader`.
/// Returns `KITLOFT_UNSUPPORTED` if Kitloft was built without `kitloft::gl` or `kitloft::formats`.
KitloftResult kitloft_add_mesh_loader(KitloftAssets* assets);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif
