#pragma once

#include "widgets/document/workspace.h"
#include "widgets/editor/find_bar.h"
#include "widgets/editor/line_bar.h"
#include "widgets/editor/notice_bar.h"
#include "widgets/editor/signature_editor.h"

#include <QSplitter>

namespace rootsig::ui {

/// The content of a document's tab.
class EditorPage : public QWidget {
    Q_OBJECT

public:
    EditorPage(Workspace& workspace, Document& document);

    Document& document() const { return document_; }
    SignatureEditor& editor() const { return *editor_; }
    FindBar& findBar() const { return *findBar_; }
    LineBar& lineBar() const { return *lineBar_; }
    /// For what is true of the file until the user deals with it.
    NoticeBar& fileNotice() const { return *fileNotice_; }

    /// Above the text, after the page's own.
    void addNotice(NoticeBar* notice);
    /// Puts a view below or above the text, with this share of the height.
    void addSection(QWidget* section, int percent, Qt::Edge edge = Qt::BottomEdge);
    /// Null if there is none.
    QWidget* section() const { return sections_->widget(1 - sections_->indexOf(editor_)); }

    /// Shown until the text next changes.
    void showRefusal(const QString& reason);

private:
    void showConflict();
    void showMissing(bool missing);

    Document& document_;
    NoticeBar* fileNotice_ = new NoticeBar;
    NoticeBar* refusal_ = new NoticeBar;
    SignatureEditor* editor_;
    FindBar* findBar_;
    LineBar* lineBar_ = new LineBar(*editor_);
    QSplitter* sections_ = new QSplitter(Qt::Vertical);
};

} // namespace rootsig::ui
