#pragma once

#include "editor/browser/AssetModel.h"
#include "editor/commands/EditActions.h"

namespace cuewire::editor {

/// The Assets panel.
class BrowserPanel : public QWidget {
public:
    BrowserPanel(Document& document, const Session& session, EditActions& actions);

    /// Each kind of asset, made in the folder that is current here.
    void fillCreateMenu(QMenu& menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addCreator(QMenu& menu, const QString& text, const QString& suggestion, const Entry& root);
    void createAsset(const QString& title, const QString& suggestion, const Entry& root);
    void showMenu(QPoint at);
    void publishCurrent();
    void followSelection();
    void restoreView();
    void restoreCurrent();
    void open(const QModelIndex& index);
    void duplicateCurrent();
    void removeCurrent();
    AssetPtr currentAsset() const;

    Document& m_document;
    EditActions& m_actions;
    AssetModel* m_model;
    RowTree* m_view;
    QLineEdit* m_filter;
    std::set<std::string> m_collapsed;
    int m_scrolledTo = 0;
};

} // namespace cuewire::editor
