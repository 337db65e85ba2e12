#pragma once

#include "editor/document/Document.h"
#include "editor/playing/Raising.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"

class QMenu;

namespace cuewire::editor {

class EditActions;

/// What every part of the inspector is declared with. It lasts as long as the panel, so callbacks may keep it. They
/// must not keep entries, which the next change replaces: they keep addresses.
struct Page {
    Document& document;
    Session& session;
    EditActions& actions;
    Raising raising;
    /// Declares the page again, soon.
    std::function<void()> refresh;

    /// The object name of a widget that takes the focus after the next refresh, and whether it is then clicked.
    QString focusNext = {};
    bool clickNext = false;
    /// The entries whose rarer settings or empty note the designer has asked to see.
    std::set<Address> opened = {};
    std::set<Address> noted = {};
    /// Whether each component seen so far is folded away.
    std::map<Address, bool> folded = {};

    const Project& project() const { return document.project(); }
    /// The callback that sets a key as one edit.
    DataEdited setter(const Address& address, Key key, const QString& label = {});
    bool isSelected(const Address& address) const { return std::ranges::count(document.selection(), address) > 0; }
};

/// A node of the open scene, for as long as a page is being declared.
struct Shown {
    WiringPtr wiring;
    Node node;

    const Entry& entry() const { return wiring->entryOf(node); }
    Address address() const { return wiring->addressOf(node); }
    /// For object names that are unique on the page.
    QString key(const char* role) const { return QString(role) + ':' + qs(entry().id); }
    Shown other(Kind kind, std::uint32_t row) const { return {wiring, {kind, row}}; }
};

void declareHeading(Box& box, const QString& key, const QString& text);
/// The problems reported at an address, in full.
void declareProblems(Box& box, const Wiring& wiring, const Address& address);
/// An asset and an object always show theirs; anything else only once it has one.
void declareNote(Page& page, Box& box, const Address& address, const Entry& entry);
/// The button that moves an instance's changes into its prefab.
void declareApply(Page& page, Box& row, const Shown& shown, const QString& text);
/// "Changed on this instance", with Apply and Revert, on an inherited entry that is.
void declareOverride(Page& page, Box& box, const Shown& shown);
/// The ⋮ button of a component, listener or link. `more` adds to its menu.
void declareMenu(Page& page, Box& row, const Shown& shown, const std::function<void(QMenu&)>& more = {});
/// In an open prefab: lets instances set this key or property by a name of its own.
void addExposeAction(Page& page, QMenu& menu, const Address& address, Key key, const std::string& property,
                     const QString& what);

} // namespace cuewire::editor
