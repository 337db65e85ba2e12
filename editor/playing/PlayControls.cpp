#include "editor/playing/PlayControls.h"

#include "editor/ui/Controls.h"
#include "editor/ui/TextFields.h"

#include <QAction>
#include <QHBoxLayout>

namespace cuewire::editor {

PlayControls::PlayControls(Session& session, bool canStop)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);

    if (canStop) {
        QAction& play = addCommand("play", tr("Play"), QKeySequence("Ctrl+P"),
                                   [&session] { session.isPlaying() ? session.stop() : session.start(); });
        play.setShortcuts({play.shortcut(), Qt::Key_F5});
        auto* button = new FlatButton(FlatButton::Style::Strong);
        button->setObjectName("play");
        button->setFocusPolicy(Qt::NoFocus);
        button->setFixedWidth(lineHeight() * 6);
        button->onClick([&play] { play.trigger(); });
        row->addWidget(button);
        const auto follow = [&session, &play, button] {
            const Tone tone = session.isPlaying() ? Tone::Bad : Tone::Good;
            play.setText(session.isPlaying() ? tr("Stop") : tr("Play"));
            button->set(play.text(), {session.isPlaying() ? "stop" : "play", tone}, tone)
                .setTip(tr("%1 (Ctrl+P)").arg(play.text()));
        };
        connect(&session, &Session::stateChanged, this, follow);
        follow();
    }
    QAction& pause = addCommand("pause", tr("Pause"), QKeySequence("Ctrl+Shift+P"),
                                [&session] { session.setPaused(!session.isPaused()); });
    pause.setShortcuts({pause.shortcut(), Qt::Key_F8});
    QAction& stepLink = addCommand("step-link", tr("Step Link"), Qt::Key_F11, [&session] { session.stepLink(); });
    QAction& step = addCommand("step", tr("Step Frame"), Qt::Key_F10, [&session] { session.step(); });
    QAction& restart = addCommand("restart", tr("Restart"), QKeySequence("Ctrl+R"), [&session] { session.start(); });
    pause.setCheckable(true);
    // Wide enough for either of its words, so that the buttons beside it stay under the pointer.
    FlatButton* pauseButton = buttonFor(pause, "pause", true, "play");
    pause.setText(tr("Continue"));
    pauseButton->setFixedWidth(pauseButton->sizeHint().width());
    row->addWidget(pauseButton);
    row->addWidget(buttonFor(stepLink, "step-link", true));
    row->addWidget(buttonFor(step, "step", true));
    row->addWidget(buttonFor(restart, "restart", false));

    auto* frame = new TextLabel(TextLabel::Style::Elided);
    frame->setObjectName("frame");
    frame->setFixedWidth(lineHeight() * 6);
    frame->setContentsMargins(lineHeight() / 3, 0, 0, 0);
    row->addWidget(frame);
    const auto showFrame = [&session, frame] {
        frame->set(session.isPlaying() ? tr("frame %1").arg(session.frame()) : QString(),
                   session.isLookingBack() ? Tone::Warning : Tone::Muted);
    };
    const auto followState = [&session, &pause, &stepLink, &step, &restart, showFrame] {
        pause.setChecked(session.isPaused());
        pause.setText(session.isPaused() ? tr("Continue") : tr("Pause"));
        for (QAction* action : {&pause, &stepLink, &step, &restart})
            action->setEnabled(session.isPlaying());
        showFrame();
    };
    connect(&session, &Session::pictureChanged, this, showFrame);
    connect(&session, &Session::stateChanged, this, followState);
    followState();
}

QAction& PlayControls::addCommand(const char* name, const QString& text, const QKeySequence& shortcut,
                                  const std::function<void()>& work)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, [work] {
        commitTyping();
        work();
    });
    addAction(action);
    m_actions << action;
    return *action;
}

} // namespace cuewire::editor
