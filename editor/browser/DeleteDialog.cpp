#include "editor/browser/DeleteDialog.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/AssetEdits.h"
#include "editor/commands/Offers.h"
#include "editor/commands/UsageList.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"

#include <QDialog>

namespace cuewire::editor {
namespace {

/// A sentence if some scenes or prefabs cannot be read, as they may use it too.
QString unsearchedFiles(const Document& document)
{
    QStringList names;
    for (const AssetPtr& asset : document.assets().all()) {
        if (asset->fault && (asset->hasObjects() || asset->kind() == Kind::Machine))
            names << qs(asset->name());
    }
    return names.isEmpty() ? QString()
                           : QObject::tr("It may also be used in %1, which cannot be read.").arg(names.join(", "));
}

class DeleteDialog : public QDialog {
public:
    DeleteDialog(Document& document, QWidget& parent, AssetPtr asset, std::vector<Usage> usages)
        : QDialog(&parent), m_document(document), m_asset(std::move(asset))
    {
        setWindowTitle(tr("Delete %1").arg(qs(m_asset->name())));
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(lineHeight() * 30);
        auto* box = new Box;
        box->boxLayout().setSpacing(10);
        (new QVBoxLayout(this))->addWidget(box);

        box->text("question",
                  tr("%1 is used in %2.").arg(qs(inQuotes(m_asset->name())), qs(counted(usages.size(), "place"))),
                  Tone::Text, TextLabel::Style::Title);
        if (const QString unsearched = unsearchedFiles(document); !unsearched.isEmpty())
            box->text("unsearched", unsearched, Tone::Warning);
        auto& list = box->card("card").item<UsageList>("usages");
        list.setUsages(std::move(usages));
        list.onReveal = [this](const Address& address) {
            m_document.select({address});
            reject();
        };
        declareButtons(*box);
    }

private:
    void declareButtons(Box& box)
    {
        const auto replacements = replacementsFor(m_document.project(), *m_asset);
        box.text("advice",
                 replacements.empty() ? tr("There is no other of its type to point them at. If you delete it, they "
                                           "show in Problems until you mend them.")
                                      : tr("To delete it and point them at another, click that one:"),
                 Tone::Muted);
        if (!replacements.empty()) {
            auto& list = box.card("replacements-card").item<RowTable>("replacements");
            auto* model = new LookModel(&list);
            model->setRows(replacements.size(), [replacements](int row, int) {
                const Asset& other = *replacements[row];
                return RowLook{.text = qs(other.name()),
                               .glyph = glyphFor(other),
                               .detail = kindLabel(other),
                               .tip = qs(other.path)};
            });
            list.setModel(model);
            list.setFixedHeight(std::min(model->rowCount(), 6) * list.rowHeight(0));
            list.onChoose([this, replacements](int row) { finish(replacements[row]->id()); });
        }
        Box& buttons = box.row("buttons");
        buttons.stretch();
        buttons.button("delete", FlatButton::Style::Strong, tr("Delete Anyway"), {}, Tone::Bad).onClick([this] {
            finish({});
        });
        FlatButton& cancel = buttons.button("cancel", FlatButton::Style::Framed, tr("Cancel"));
        cancel.onClick([this] { reject(); }).setFocus();
    }

    void finish(const Id& replacement)
    {
        m_document.change(tr("Delete"), [&](Draft& draft) { deleteAsset(draft, *m_asset, replacement); });
        accept();
    }

    Document& m_document;
    AssetPtr m_asset;
};

} // namespace

void deleteWithCare(Document& document, QWidget& parent, const AssetPtr& asset)
{
    auto usages =
        document.assets().find(asset->id()) ? usagesOf(document.project(), asset->id()) : std::vector<Usage>();
    if (!usages.empty() || (!asset->fault && !unsearchedFiles(document).isEmpty()))
        return (new DeleteDialog(document, parent, asset, std::move(usages)))->open();
    document.change(QObject::tr("Delete"), [&](Draft& draft) {
        deleteAsset(draft, *asset);
        draft.tell(
            QObject::tr("Deleted %1, which nothing used. Undo brings it back.").arg(qs(asset->name())).toStdString());
    });
}

void deleteFolderWithCare(Document& document, QWidget& parent, const std::string& folder)
{
    std::size_t assets = 0;
    std::size_t usesOutside = 0;
    for (const AssetPtr& asset : document.assets().all()) {
        if (!isInFolder(asset->path, folder))
            continue;
        ++assets;
        usesOutside += std::ranges::count_if(usagesOf(document.project(), asset->id()), [&](const Usage& usage) {
            return !isInFolder(usage.wiring->asset->path, folder);
        });
    }
    const QString question =
        QObject::tr("Delete %1 and the %2 in it?").arg(qs(inQuotes(fileNameOf(folder))), qs(counted(assets, "asset")));
    const QString details = usesOutside == 0
                                ? QObject::tr("Nothing outside the folder uses them.")
                                : QObject::tr("They are used in %1 outside it, which will show in Problems.")
                                      .arg(qs(counted(usesOutside, "place")));
    if (assets == 0 || ask(&parent, question, (details + '\n' + unsearchedFiles(document)).trimmed(),
                           {{QObject::tr("Cancel"), QMessageBox::RejectRole}, {QObject::tr("Delete")}}) == 1)
        document.change(QObject::tr("Delete Folder"), [&](Draft& draft) { deleteFolder(draft, folder); });
}

} // namespace cuewire::editor
