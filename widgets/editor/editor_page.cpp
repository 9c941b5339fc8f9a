#include "widgets/editor/editor_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/document_files.h"
#include "widgets/editor/counterpart_notice.h"

#include <QFileInfo>

namespace rootsig::ui {

EditorPage::EditorPage(Workspace& workspace, Document& document)
    : document_(document), editor_(new SignatureEditor(document)), findBar_(new FindBar(*editor_)) {
    QVBoxLayout* column = columnIn(this);
    column->addWidget(fileNotice_);
    column->addWidget(refusal_);
    column->addWidget(new CounterpartNotice(workspace, document));
    sections_->addWidget(editor_);
    sections_->setCollapsible(0, false);
    column->addWidget(sections_, 1);
    column->addWidget(findBar_);
    column->addWidget(lineBar_);
    setFocusProxy(editor_);
    connect(&document.buffer(), &QTextDocument::contentsChange, refusal_, &QWidget::hide);
    connect(&document, &Document::saved, fileNotice_, &QWidget::hide);
    connect(&document, &Document::conflicted, this, &EditorPage::showConflict);
    connect(&document, &Document::missingChanged, this, &EditorPage::showMissing);
    if (const std::optional<Origin>& origin = document.origin(); origin && !origin->analysis->signatures.empty()) {
        const QString name = QFileInfo(origin->path).fileName();
        if (origin->analysis->problems().hasErrors())
            fileNotice_->say(Severity::Error,
                             tr("%1 has errors. This text is as much of it as could be read.").arg(name));
        else
            fileNotice_->say(Severity::Note, tr("Read from %1. Saving this text makes a new file.").arg(name));
    }
}

void EditorPage::addNotice(NoticeBar* notice) {
    auto* column = static_cast<QBoxLayout*>(layout());
    column->insertWidget(column->indexOf(sections_), notice);
}

void EditorPage::addSection(QWidget* section, int percent, Qt::Edge edge) {
    // Sizes beyond any screen's are taken as shares.
    constexpr int scale = 100;
    const int upper = edge == Qt::TopEdge ? percent : 100 - percent;
    sections_->insertWidget(edge == Qt::TopEdge ? 0 : 1, section);
    sections_->setSizes({upper * scale, (100 - upper) * scale});
}

void EditorPage::showRefusal(const QString& reason) {
    refusal_->say(Severity::Warning, reason);
}

void EditorPage::showConflict() {
    const auto reload = [this] {
        if (const Result<void> done = reloadDocument(document_); !done)
            showRefusal(tr("The file cannot be read: %1.").arg(qt(done.error())));
    };
    const auto keep = [this] {
        if (Result<std::optional<std::string>> bytes = changedOnDisk(document_); bytes && *bytes)
            document_.acknowledgeDisk(std::move(**bytes));
    };
    fileNotice_->say(
        Severity::Warning,
        tr("Another program changed %1, and you have unsaved edits. Reloading can be undone.").arg(document_.title()),
        {{tr("Reload"), reload}, {tr("Keep Mine"), keep}});
}

void EditorPage::showMissing(bool missing) {
    if (!missing)
        return fileNotice_->hide();
    fileNotice_->say(Severity::Warning, tr("%1 is no longer on disk. Save to write it again.").arg(document_.title()));
}

} // namespace rootsig::ui
