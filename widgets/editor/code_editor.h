#pragma once

#include "widgets/editor/highlighter.h"

#include <QPlainTextEdit>

#include <array>

namespace rootsig::ui {

enum class Language : uint8_t { Signature, Hlsl, Cpp };

/// Highlights a document with one of our definitions, in the colours of the current palette.
void setUpHighlighter(KSyntaxHighlighting::SyntaxHighlighter& highlighter, Language language);

/// A highlighted text box with line numbers, bracket matching and indentation. It knows nothing of signatures.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeEditor(QTextDocument* document);
    ~CodeEditor() override;

    /// Later layers are painted over earlier ones.
    enum class Layer : uint8_t { Inactive, Element, Matches, Problems, Brackets };
    /// Positions, not a cursor: Qt visits every cursor at each edit, and every extra selection for each line it paints.
    struct Mark {
        int begin = 0;
        int end = 0;
        QTextCharFormat format;
        bool operator==(const Mark&) const = default;
    };
    using Marks = QList<Mark>;

    void setLanguage(Language language);
    /// See widgets/editor/text_zoom.h for all editors at once.
    void setZoom(int percent);
    /// Both count from 1, the column in characters. Past the end, it stops there.
    void goTo(int line, int column);
    std::pair<int, int> lineAndColumn() const;
    void setMarks(Layer layer, Marks marks);
    const Marks& marks(Layer layer) const { return layers_[static_cast<size_t>(layer)]; }
    QTextCursor cursorOver(int anchor, int position) const;
    /// Icons for the gutter, by block number.
    void setLineIcons(QHash<int, QIcon> icons);

signals:
    void paletteChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    QMimeData* createMimeDataFromSelection() const override;

private:
    struct VisibleLine {
        int number;
        int top;
        bool operator==(const VisibleLine&) const = default;
    };

    std::vector<VisibleLine> visibleLines() const;
    /// The first and last position that each line on screen may show.
    std::vector<std::pair<int, int>> stretchesInSight() const;
    void showMarksInSight();
    void moveMarks(int position, int removed, int added);
    int iconSize() const;
    void layOutGutter();
    void paintGutter(const QRect& area);
    void matchBrackets();
    void indentLines(bool more);
    void breakLine();

    Highlighter highlighter_;
    std::optional<Language> language_;
    QWidget* gutter_;
    /// How far the wheel has turned since the last step of zoom.
    int wheelAngle_ = 0;
    std::array<Marks, 5> layers_;
    /// Those that Qt has been given, and the first line, sideways scroll and size that they were picked for.
    std::optional<Marks> shownMarks_;
    std::tuple<int, qreal, QSize> markedView_;
    QHash<int, QIcon> lineIcons_;
    std::vector<VisibleLine> numberedLines_;
};

} // namespace rootsig::ui
