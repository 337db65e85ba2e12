#include "editor/commands/UsageList.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"

#include <QHeaderView>

namespace cuewire::editor {
namespace {

std::string responsesOf(const Wiring& wiring, const ListenerRow& listener)
{
    std::vector<std::string> responses;
    // The row's first line already names the listening object.
    const std::string own = nodeText(wiring, {Kind::Object, listener.object}) + " · ";
    for (const LinkRow& link : listener.responses.of(wiring.links)) {
        const std::string text = responseText(wiring, *link.entry);
        responses.push_back(text.substr(!wiring.isMachine() && text.starts_with(own) ? own.size() : 0));
    }
    return responses.empty() ? "No responses yet" : joined(responses, "; ");
}

RowLook lookOf(const Usage& usage)
{
    const Wiring& wiring = *usage.wiring;
    if (wiring.asset->kind() == Kind::Scenario)
        return {.text = qs(wiring.asset->name()),
                .glyph = glyphFor(Kind::Scenario),
                .secondLine = QObject::tr("is a scenario that uses it")};
    if (!usage.node)
        return {.text = QObject::tr("The project"),
                .glyph = glyphFor(Kind::Project),
                .secondLine = QObject::tr("starts with this scene")};
    const QString file = QObject::tr("in %1").arg(qs(wiring.asset->name()));
    RowLook look{.text = qs(nodeText(wiring, usage.node)),
                 .glyph = glyphFor(wiring.asset->kind() == Kind::Prefab ? Kind::Prefab : Kind::Object),
                 .detail = file};
    if (wiring.isMachine())
        look.glyph = glyphFor(Kind::Machine);
    if (usage.node.kind == Kind::Listener && wiring.isMachine()) {
        const ListenerRow& listener = wiring.listeners[usage.node.row];
        look.text = qs(transitionText(wiring, usage.node.row));
        look.secondLine = qs(listener.responses.count > 0 ? responsesOf(wiring, listener) : cueText(wiring, listener));
    } else if (usage.node.kind == Kind::State ||
               wiring.machineAt(usage.node.kind == Kind::Component ? usage.node.row : noRow)) {
        look.secondLine =
            usage.node.kind == Kind::State ? QObject::tr("runs it as a template") : QObject::tr("runs it");
    } else if (usage.node.kind == Kind::Listener) {
        look.text = qs(nodeText(wiring, {Kind::Object, wiring.objectOf(usage.node)}));
        look.secondLine = qs(responsesOf(wiring, wiring.listeners[usage.node.row]));
    } else if (usage.node.kind == Kind::Link) {
        const LinkRow& link = wiring.links[usage.node.row];
        look.text = qs(placeText(wiring, usage.node));
        look.secondLine = qs(responseText(wiring, *link.entry));
        look.tone = wiring.isBroken(link) ? Tone::Bad : Tone::Text;
    } else if (usage.isOfItsType) {
        look.secondLine = QObject::tr("has a component of its type");
    } else {
        look.secondLine =
            usage.node.kind == Kind::Object ? QObject::tr("is an instance of it") : QObject::tr("has it as a setting");
    }
    look.tip = look.text + ", " + file + '\n' + look.secondLine;
    return look;
}

} // namespace

UsageList::UsageList() : m_model(new LookModel(this))
{
    setModel(m_model);
    verticalHeader()->setDefaultSectionSize(controlHeight() + lineHeight() - 2);
    viewport()->setCursor(Qt::PointingHandCursor);
    onChoose([this](int row) {
        if (onReveal)
            onReveal(m_usages[row].address());
    });
}

void UsageList::setUsages(std::vector<Usage> usages, bool numbered, Decorator decorate)
{
    constexpr std::size_t mostShownAtOnce = 8;
    m_usages = std::move(usages);
    m_model->setRows(m_usages.size(), [this, numbered, decorate = std::move(decorate)](int row, int) {
        RowLook look = lookOf(m_usages[row]);
        if (numbered)
            look.text.prepend(QString("%1. ").arg(row + 1));
        if (decorate)
            decorate(m_usages[row], look);
        return look;
    });
    setFixedHeight(static_cast<int>(std::min(m_usages.size(), mostShownAtOnce)) *
                   verticalHeader()->defaultSectionSize());
}

} // namespace cuewire::editor
