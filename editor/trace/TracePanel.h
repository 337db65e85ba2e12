#pragma once

#include "editor/trace/TraceModel.h"

namespace cuewire::editor {

class TracePanel : public QWidget {
public:
    /// `reveal` is given what a clicked row is about.
    TracePanel(Session& session, std::function<void(const Address&)> reveal);
    /// Asks where, and writes the trace as JSON lines.
    void saveTrace();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void applyFilter();
    void chooseBus();
    void followState();
    void revealRow(int row);

    Session& m_session;
    std::function<void(const Address&)> m_reveal;
    TraceModel* m_model;
    RowTable* m_view;
    QLineEdit* m_filter;
    FlatButton* m_busButton;
    FlatButton* m_saveButton;
    std::string m_bus;
    bool m_followsEnd = true;
};

} // namespace cuewire::editor
