// Many small assets, as files in one folder on disk.

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>
#include <vector>

#include <kitloft/assets.hpp>

#include "growth.hpp"
#include "support/temp_folder.hpp"

using namespace kitloft;

namespace scale {
namespace {

constexpr std::size_t usual_count = 2000;

struct Note {
    Handle<Note> style;
};

struct Book {
    std::vector<Handle<Note>> notes;
};

std::string note_path(std::size_t number, const char* extension = ".txt") {
    return "notes/note_" + std::to_string(number) + extension;
}

/// The notes, a style that they all depend on, and a book that depends on them all.
struct NoteFolder : support::TempFolder {
    explicit NoteFolder(std::size_t count) {
        for (std::size_t at = 0; at < count; ++at) write(note_path(at), "../style.txt");
        write("style.txt", "");
        write("book.txt", std::to_string(count));
    }

    /// Waits until the folder is no longer looked at as one that may still be changing.
    void settle() const {
        const std::shared_ptr<Source> source = *folder_source(text_path());
        while (source->info("notes")->recent) std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
};

struct Library {
    Library(const NoteFolder& files, std::size_t note_count) : folder(&files), count(note_count) {
        static_cast<void>(assets.mount(files.path()));
        assets.add_loader<Note>([](LoadContext& in) -> Result<Note> {
            return in.text().empty() ? Note{} : Note{in.load<Note>(in.text())};
        });
        assets.add_loader<Book>([](LoadContext& in) -> Result<Book> {
            Book book;
            book.notes.resize(std::stoul(std::string{in.text()}));
            for (std::size_t at = 0; at < book.notes.size(); ++at) book.notes[at] = in.load<Note>(note_path(at));
            return book;
        });
    }

    std::size_t load_all(const char* extension = ".txt") {
        for (std::size_t at = 0; at < count; ++at) held.push_back(assets.load<Note>(note_path(at, extension)));
        assets.wait();
        return at_version(1);
    }

    [[nodiscard]] std::size_t at_version(std::uint32_t version) const {
        return std::ranges::count(held, version, &Handle<Note>::version);
    }

    std::size_t reload() {
        assets.reload_changed();
        assets.wait();
        return at_version(2);
    }

    const NoteFolder* folder;
    std::size_t count;
    Assets assets{{.budget_bytes = 0, .workers = 0, .log = {.level = LogLevel::off}}};
    std::vector<Handle<Note>> held;
};

using Step = std::function<std::size_t(Library&)>;

std::size_t load_notes(Library& library) {
    return library.load_all();
}

std::size_t load_book(Library& library) {
    return library.assets.load_now<Book>("book.txt")->notes.size();
}

std::size_t count_hints(Library& library) {
    library.load_all(".txr");
    return std::ranges::count_if(library.held, [](const Handle<Note>& note) {
        return note.error()->message.find("Did you mean") != std::string::npos;
    });
}

}  // namespace

void many_assets() {
    std::map<std::size_t, NoteFolder> folders;
    const auto row = [&](const std::string& title, const Step& before, const Step& work) {
        growth("assets: " + title, usual_count, [&](std::size_t count, const Measure& measure) {
            const NoteFolder& folder = folders.try_emplace(count, count).first->second;
            folder.settle();
            Library library{folder, count};
            if (before) before(library);
            measure([&] { return work(library); });
        });
    };
    row("load, all at once", {}, load_notes);
    row("load_now, one by one", {}, [](Library& library) {
        for (std::size_t at = 0; at < library.count; ++at) {
            library.held.push_back(library.assets.load_now<Note>(note_path(at)));
        }
        return library.at_version(1);
    });
    row("load, as dependencies of one", {}, load_book);
    row("fail, each with a near name", {}, count_hints);
    row("list the files", {}, [](Library& library) { return library.assets.files("notes")->size(); });
    row("list the assets", load_notes, [](Library& library) { return library.assets.list().size() - 1; });
    row("free", load_notes, [](Library& library) {
        library.held.clear();
        library.assets.update();
        return library.count - library.assets.stats().loaded;
    });
    row("look for changes, with none", load_notes, [](Library& library) { return library.count - library.reload(); });
    row(
        "reload, through a shared dependency",
        [](Library& library) {
            library.assets.set_budget_bytes(SIZE_MAX);
            library.load_all();
            load_book(library);
            library.folder->write("style.txt", "");
            return 0;
        },
        &Library::reload);
    row(
        "reload, every file saved",
        [](Library& library) {
            library.load_all();
            for (std::size_t at = 0; at < library.count; ++at) library.folder->write(note_path(at), "../style.txt");
            return 0;
        },
        &Library::reload);
    row("load, with saves into the folder", {}, [](Library& library) {
        for (std::size_t at = 0; at < library.count; ++at) {
            if (at % (library.count / 4) == 0) {
                library.folder->write("notes/new", "");
                std::filesystem::remove(library.folder->path("notes/new"));
            }
            library.held.push_back(library.assets.load_now<Note>(note_path(at)));
        }
        return library.at_version(1);
    });
}

}  // namespace scale
