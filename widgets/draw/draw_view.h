#pragma once

#include "core/calls/draw.h"
#include "core/ide/positions.h"
#include "widgets/pictures/scene_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace rootsig::ui {

class CodeEditor;

/// An editor for calls, with the picture of one step. They stand side by side where there is room.
class DrawView : public QWidget {
    Q_OBJECT

public:
    /// `id` starts the names of its controls: "ID calls", "ID picture", "ID back", "ID forward".
    explicit DrawView(const QString& id);
    ~DrawView() override;

    /// What the calls are run against. The failure is shown in place of the picture.
    void setSubject(Result<Signature> signature, std::vector<ShaderPtr> shaders = {});
    /// Starts anew, at the first mistake or else the first draw.
    void setCalls(const QString& calls);
    /// The same, as one step that can be undone.
    void replaceCalls(const QString& calls);
    QString calls() const;
    bool canUndo() const;
    CodeEditor& editor() const { return *editor_; }
    SceneView& view() const { return *view_; }
    /// Puts a control at the end of the row of buttons.
    void addControl(QWidget* control) { buttons_->addWidget(control); }

    /// Of the text as it is now.
    const Draw& draw();
    size_t step() const { return step_; }
    void showStep(size_t step);
    Result<picture::Scene> sceneAt(double width);

signals:
    /// By typing or by `replaceCalls`.
    void callsEdited();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void takeText();
    void refresh();
    size_t tellingStep();
    size_t stepAtCursor();
    void moveCursorToStep();
    void stepBy(int distance);
    void markProblems();
    void markStep();

    CodeEditor* editor_;
    SceneView* view_ = new SceneView;
    QSplitter* splitter_ = new QSplitter;
    QToolButton* back_;
    QToolButton* forward_;
    QLabel* counter_;
    QHBoxLayout* buttons_;
    QTimer pause_;
    Result<Signature> signature_ = failure("there is no root signature");
    std::vector<ShaderPtr> shaders_;
    SourcePtr source_ = makeSource("calls", "");
    Positions positions_;
    /// Nothing while it is out of date.
    std::optional<Draw> draw_;
    size_t step_ = 0;
    /// Which step is shown once the calls have been run.
    enum class Seek : uint8_t { Same, Step, Telling, Cursor } seek_ = Seek::Same;
    bool isMovingCursor_ = false;
};

} // namespace rootsig::ui
