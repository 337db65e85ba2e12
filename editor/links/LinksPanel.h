#pragma once

#include "editor/run/Session.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// Every link, with how often the run has invoked it.
class LinksPanel : public QWidget {
public:
    using Wirings = std::function<std::vector<WiringPtr>()>;
    /// `reveal` is given a clicked link.
    LinksPanel(const Session& session, Wirings wirings, std::function<void(const Address&)> reveal);

    /// Asks for the wirings again, once it is showing.
    void invalidate();

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum Column { Count, Trigger, Object, Response, File };
    enum class Show : std::uint8_t { All, Invoked, NotInvoked, Broken };
    struct Row {
        const Wiring* wiring;
        std::uint32_t link;
    };

    void rebuild();
    bool isWanted(const Row& row, const QStringList& words) const;
    void sortRows();
    void chooseWhatToShow();
    LinkCount countOf(const Row& row) const;
    static std::string textOf(const Row& row, int column);
    RowLook lookOf(const Row& row, int column) const;

    const Session& m_session;
    Wirings m_source;
    LookModel* m_model;
    RowTable* m_view;
    QLineEdit* m_filter;
    FlatButton* m_showButton;
    Show m_show = Show::All;
    std::vector<WiringPtr> m_wirings;
    std::vector<Row> m_rows;
    bool m_isStale = true;
};

} // namespace cuewire::editor
