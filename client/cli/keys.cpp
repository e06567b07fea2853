#include "client/cli/keys.hpp"

#include "client/cli/commands.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {

Result<editor::Keymap> user_keymap() {
    constexpr std::size_t max_bytes = 1 << 20;
    const std::filesystem::path path = config_folder() / "keys";
    editor::Keymap keymap = editor::Keymap::standard();
    if (environment_variable("TERM_PROGRAM") == "vscode") {
        for (const char32_t kept : {U'e', U'f', U'g', U'k', U'p', U'q'})
            keymap.put_last({kept, modifier::ctrl});
    }
    if (std::error_code error; !std::filesystem::exists(path, error)) return keymap;
    HANJI_ASSIGN(const std::string text, read_file(path, max_bytes));
    if (const auto done = keymap.rebind(text); !done)
        return fail("{}:{}", display_name(path), done.error().message);
    return keymap;
}

Usage keys_command() {
    const auto print = [](const editor::Keymap& keymap) { return write_file("-", keymap.text()); };
    return {
        .name = "keys",
        .summary = "List the editor's keys, as the file that rebinds them",
        .examples = {"hanji keys | grep undo"},
        .notes = {"Each line of $XDG_CONFIG_HOME/hanji/keys, or ~/.config/hanji/keys, is a key\n"
                  "and an action, or a key and the word none."},
        .run = [print] { return user_keymap().and_then(print); }};
}

}  // namespace hanji::cli
