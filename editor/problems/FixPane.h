#pragma once

#include "cuewire/edit/Fixes.h"
#include "editor/document/Document.h"
#include "editor/ui/Box.h"

#include <QScrollArea>

namespace cuewire::editor {

/// One problem's whole message, and a button for each way to mend it.
class FixPane : public QScrollArea {
public:
    explicit FixPane(Document& document);
    /// Null for none. Those of `all` that are like it can be mended along with it.
    void setProblem(const Problem* problem, std::span<const Problem> all);

private:
    // Qualified, since a QFrame has a Box of its own.
    void declareFix(editor::Box& row, const Fix& fix, const std::vector<Problem>& alike, bool isLikeliest);
    void apply(const Fix& fix, std::span<const Problem> problems);

    Document& m_document;
    editor::Box* m_box;
};

} // namespace cuewire::editor
