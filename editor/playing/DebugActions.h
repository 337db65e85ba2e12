#pragma once

#include "cuewire/project/Project.h"
#include "editor/run/Session.h"

class QMenu;

namespace cuewire::editor {

/// A breakpoint, one with a condition, and for a link the fitting "Why…?".
void addDebugActions(QMenu& menu, Session& session, const Project& project, const Address& linkOrEvent);

/// "Why Did This Fire?", or "Why Didn't It Fire?".
QString whyLabel(const Session& session, const Wiring& wiring, std::uint32_t link);

/// Shows why the link fired, or why it did not.
void askWhy(Session& session, const Address& link);

} // namespace cuewire::editor
