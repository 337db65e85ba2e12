#include "editor/problems/FixPane.h"

#include "editor/ui/Strings.h"

namespace cuewire::editor {

FixPane::FixPane(Document& document) : m_document(document), m_box(new editor::Box)
{
    setObjectName("fixes");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    m_box->setGround(Tone::Card, {}, 0);
    m_box->boxLayout().setContentsMargins(12, 9, 10, 8);
    m_box->boxLayout().setSpacing(4);
    setWidget(m_box);
}

void FixPane::setProblem(const Problem* problem, std::span<const Problem> all)
{
    m_box->declare([&](editor::Box& box) {
        if (!problem)
            return;
        box.text("message", qs(problem->message)).setContentsMargins(0, 0, 0, 4);
        const auto fixes = fixesFor(m_document.project(), *problem);
        const auto alike = problemsLike(m_document.project(), *problem, fixes.empty() ? all.first(0) : all);
        for (std::size_t i = 0; i < fixes.size(); ++i)
            declareFix(box.row(QString("fix %1").arg(i + 1)), fixes[i], alike, i == 0);
        box.stretch();
    });
}

void FixPane::declareFix(editor::Box& row, const Fix& fix, const std::vector<Problem>& alike, bool isLikeliest)
{
    const bool isStrong = isLikeliest && !fix.deletes && !fix.silences;
    const Tone tone = isStrong ? Tone::Accent : Tone::Text;
    row.button("one", isStrong ? FlatButton::Style::Strong : FlatButton::Style::Framed, qs(fix.label), {},
               fix.deletes ? Tone::Bad : tone)
        .setTip(qs(fix.label))
        .onClick([this, fix, one = alike[0]] {
            apply(fix, {&one, 1});
        });
    row.stretch();
    if (alike.size() > 1 && fix.mendsAll) {
        row.text("reach", tr("mends all %L1").arg(alike.size()), Tone::Muted, TextLabel::Style::Elided)
            .setContentsMargins(0, 0, 8, 0);
    } else if (alike.size() > 1) {
        FlatButton& button = row.button("all", FlatButton::Style::Link, tr("All %L1 like it").arg(alike.size()));
        button.setMinimumWidth(button.sizeHint().width());
        button
            .setTip(
                tr("%1, for all %L2 problems with the same cause").arg(qs(fix.label), QString::number(alike.size())))
            .onClick([this, fix, alike] { apply(fix, alike); });
    }
}

void FixPane::apply(const Fix& fix, std::span<const Problem> problems)
{
    m_document.change(
        fix.silences ? tr("Silence Warning") : (fix.deletes ? tr("Delete") : tr("Repair")), [&](Draft& draft) {
            fix.apply(draft, problems);
            if (problems.size() > 1)
                draft.tell(tr("Mended %L1 problems. One undo takes it all back.").arg(problems.size()).toStdString());
        });
}

} // namespace cuewire::editor
