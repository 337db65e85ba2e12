#pragma once

#include "cuewire/project/Scenario.h"
#include "editor/inspector/Page.h"

namespace cuewire::editor {

void declareScenarioPage(Page& page, Box& box, const AssetPtr& asset);

/// The fields of one step. `onEdit` is given the whole step.
void declareStepFields(Page& page, Box& card, const Scenario& scenario, const ScenarioStep& step,
                       const DataEdited& onEdit);

/// What a step of that kind can be about: events, links, properties and so on. Choosing one gives `step` with that for
/// its subject, and with what else must change to fit it.
std::vector<PickerItem> stepSubjects(const Page& page, const Id& scene, StepKind kind, const Data& step,
                                     const DataEdited& onChoose);
/// Every link and transition, those of the scene first. Gives a reference.
std::vector<PickerItem> linkItems(const Page& page, const Id& scene, const DataEdited& onChoose);

} // namespace cuewire::editor
