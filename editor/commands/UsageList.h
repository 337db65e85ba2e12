#pragma once

#include "cuewire/project/Usages.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// Places in the project, two lines each. It is as tall as its rows, up to a limit.
class UsageList : public RowTable {
public:
    /// Adds to a usage's look, such as how often it has been invoked.
    using Decorator = std::function<void(const Usage&, RowLook&)>;

    UsageList();
    /// `numbered` shows their order.
    void setUsages(std::vector<Usage> usages, bool numbered = false, Decorator decorate = {});
    /// On a click or Enter.
    std::function<void(const Address&)> onReveal;

private:
    LookModel* m_model;
    std::vector<Usage> m_usages;
};

} // namespace cuewire::editor
