#pragma once

#include <memory>

#include "client/editor/workspace.hpp"

namespace hanji::editor {

class Context;
class Saving;

/// Open, Import, Trace and Export. Where the workspace has no files, each only says so.
class FileDialogs {
public:
    FileDialogs(Context& context, Workspace& workspace, Saving& saving);
    ~FileDialogs();

    void open_file();
    void import_picture();
    void trace_picture();
    void export_picture();

    /// What the next export starts from.
    struct LastExport;

private:
    /// Warns if there are none.
    Files* files() const;

    Context& context_;
    Workspace& workspace_;
    Saving& saving_;
    std::unique_ptr<LastExport> last_export_;
};

}  // namespace hanji::editor
