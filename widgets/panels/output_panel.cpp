#include "widgets/panels/output_panel.h"

#include "core/analysis/blob_fields.h"
#include "core/base/format.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/document/outputs.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStackedWidget>

namespace rootsig::ui {
namespace {

/// A blob holds flags, parameters and samplers in that order, which need not be the text's.
void assignToElements(ByteFields& fields, const Signature& signature) {
    std::vector<std::optional<size_t>> written;
    if (signature.rootFlags() != 0)
        written.push_back(signature.rootFlagsIndex());
    for (const bool samplers : {false, true})
        for (size_t index = 0; index < signature.elements.size(); ++index)
            if (const ElementKind kind = signature.elements[index].kind;
                samplers ? kind == ElementKind::StaticSampler : isParameter(kind))
                written.emplace_back(index);
    for (ByteField& field : fields) {
        const std::optional<size_t> index = field.element ? written[field.element->element] : std::nullopt;
        field.element = index ? std::optional(ElementPath{*index, field.element->range}) : std::nullopt;
    }
}

} // namespace

Result<std::string> exportDocument(const Workspace& workspace, const ExportForm& form) {
    const Document& document = *workspace.active();
    const FoundSignature* found = document.signature();
    if (!found)
        return failure("the file holds no root signature");
    for (const Diagnostic& problem : exportProblems(document.snapshot()->analysis, *found))
        if (problem.severity == Severity::Error)
            return failure(problem.rule == Rule::RunTimeValue
                               ? problem.message
                               : "the signature has errors; the first is: " + problem.message);
    const std::vector<Variable> variables = document.attachedVariables();
    return form.write({found->model(), exportNameOf(*found), document.remarks(), &variables, found->diagnostics});
}

OutputPanel::OutputPanel(Workspace& workspace)
    : Panel(workspace), forms_(new QComboBox), status_(plainLabel()),
      copy_(toolButton(tr("Copy"), this, [this] { copy(); })), pages_(new QStackedWidget), refusal_(hintLabel()),
      text_(new QPlainTextEdit) {
    nameControl(forms_, "output form", tr("Output form"));
    for (const ExportForm& each : exportForms())
        forms_->addItem(qt(each.title));
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    copy_->setObjectName("copy output");
    refusal_->setAlignment(Qt::AlignCenter);
    refusal_->setMargin(12);
    text_->setObjectName("output");
    text_->setReadOnly(true);
    text_->setFont(codeFont());
    text_->setFrameShape(QFrame::NoFrame);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    for (QWidget* page : std::initializer_list<QWidget*>{refusal_, bytes_, text_})
        pages_->addWidget(page);
    putBarOver(this, rowOf({forms_, status_, copy_}), status_, pages_);
    setFocusProxy(forms_);

    connect(forms_, &QComboBox::currentIndexChanged, this, &OutputPanel::invalidate);
    connect(bytes_, &HexView::described, status_, &QLabel::setText);
    connect(bytes_, &HexView::elementPicked, this,
            [&workspace](const ElementPath& path) { workspace.active()->select(path); });
}

const ExportForm& OutputPanel::form() const {
    return exportForms()[static_cast<size_t>(forms_->currentIndex())];
}

void OutputPanel::refresh() {
    const Document* document = workspace().active();
    Result<std::string> output = document ? exportDocument(workspace(), form()) : failure("");
    copy_->setEnabled(output.has_value());
    if (!output) {
        refusal_->setText(document ? tr("Nothing to show: %1.").arg(qt(output.error())) : QString());
        status_->clear();
        pages_->setCurrentWidget(refusal_);
        return;
    }
    const bool isSame = *output == output_ && pages_->currentWidget() == text_;
    output_ = std::move(*output);
    if (form().binary) {
        ByteFields fields = fieldsOf(output_);
        assignToElements(fields, document->signature()->model());
        bytes_->setBytes(output_, std::move(fields));
        pages_->setCurrentWidget(bytes_);
        showSelection();
    } else if (!isSame) {
        const int scrolled = text_->verticalScrollBar()->value();
        text_->setPlainText(qt(output_));
        text_->verticalScrollBar()->setValue(scrolled);
        status_->clear();
        pages_->setCurrentWidget(text_);
    }
}

void OutputPanel::showSelection() {
    bytes_->showElement(workspace().selection());
}

void OutputPanel::copy() {
    refreshForOutput(workspace());
    refresh();
    if (!copy_->isEnabled())
        return;
    QApplication::clipboard()->setText(qt(form().binary ? toHex(output_, " ") : output_));
    emit workspace().announced(form().binary ? tr("Copied %1 as hexadecimal").arg(qt(counted(output_.size(), "byte")))
                                             : tr("Copied"));
}

} // namespace rootsig::ui
