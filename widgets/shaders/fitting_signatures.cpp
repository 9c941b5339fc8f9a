#include "widgets/shaders/fitting_signatures.h"

#include "core/analysis/file_names.h"
#include "core/analysis/folder_scan.h"
#include "core/analysis/packs.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/layout.h"
#include "core/preprocessor/include_cache.h"
#include "core/text/printer.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/shader_files.h"
#include "widgets/shaders/blob_lists.h"

#include <QDir>

namespace rootsig::ui {
namespace {

enum Role : uint16_t { PathRole = Qt::UserRole, IndexRole };

SignaturesAtHand searchAround(const std::string& file, const Progress& progress) {
    constexpr qsizetype mostFiles = 2000;
    SignaturesAtHand found;
    Options options;
    options.readShaders = false;
    options.sourceReading = SourceReading::Never;
    options.includes = std::make_shared<IncludeCache>();
    const auto take = [&](const Result<Analysis>& analysis) {
        if (analysis)
            found.add(*analysis);
        return true;
    };
    if (!forEachInPack(file, options, take, byteProgress(progress)).value_or(true))
        take(analyseFile(file, options));
    QFileInfoList others = QFileInfo(qt(file)).dir().entryInfoList(QDir::Files, QDir::Name);
    others.removeIf([&](const QFileInfo& other) {
        const std::string path = other.filePath().toStdString();
        return path == file || (!mayHoldSignatureText(path) && !hasCompiledShaderExtension(path));
    });
    const auto total = static_cast<int>(std::min(others.size(), mostFiles));
    for (int done = 0; done < total && progress(done, total); ++done)
        take(analyseFile(others[done].filePath().toStdString(), options));
    return found;
}

} // namespace

FittingSignatures::FittingSignatures(Workspace& workspace, const Document& own, const QString& path)
    : workspace_(workspace), own_(own), file_(fileBehind(path.toStdString())),
      list_(new ListView({tr("Signature"), tr("Size"), tr("Text")}, 2)) {
    nameControl(list_, "fitting signatures", tr("Signatures that fit the shader"));
    list_->setRootIsDecorated(false);
    list_->setAlternatingRowColors(true);
    list_->setHeaderHidden(true);
    job_->setContentsMargins(4, 2, 4, 2);
    QVBoxLayout* column = columnIn(this);
    column->addWidget(list_, 1);
    column->addWidget(job_);
    setFocusProxy(list_);
    connect(list_, &QTreeWidget::itemActivated, this, &FittingSignatures::open);
}

void FittingSignatures::setShader(ShaderPtr shader) {
    shader_ = std::move(shader);
    if (isVisible())
        list();
}

void FittingSignatures::showEvent(QShowEvent* /*event*/) {
    if (!std::exchange(hasSearched_, true))
        job_->start<SignaturesAtHand>(
            [file = file_](QPromise<SignaturesAtHand>& promise) {
                promise.addResult(searchAround(file, progressOf(promise)));
            },
            [this](SignaturesAtHand found) {
                onDisk_ = std::move(found);
                job_->hide();
                list();
            });
    list();
}

void FittingSignatures::list() {
    list_->clear();
    if (!shader_)
        return;
    SignaturesAtHand atHand = onDisk_.value_or(SignaturesAtHand());
    for (const Document* document : workspace_.documents())
        if (document != &own_)
            atHand.add(document->origin() ? *document->origin()->analysis : document->snapshot()->analysis);
    for (const SignatureAtHand* each : atHand.fitting(shader_)) {
        const std::string text = printText(each->model);
        const std::string title = each->title().substr(folderOf(each->path).size());
        auto* row = new QTreeWidgetItem(
            list_, {qt(printable(title)), qt(counted(dwordCost(each->model), "DWORD")), qt(text).simplified()});
        row->setData(0, PathRole, qt(each->path));
        row->setData(0, IndexRole, static_cast<qulonglong>(each->index));
        for (int column = 0; column < list_->columnCount(); ++column)
            row->setToolTip(column, tooltip(each->title(), text));
    }
    spaceColumns(*list_);
    list_->setPlaceholder(shader_->incomplete ? tr("The shader is damaged, so what fits it cannot be told.")
                          : !onDisk_          ? tr("None so far.")
                          : atHand.isFull()
                              ? tr("None of the first %1 signatures at hand fits.").arg(SignaturesAtHand::mostKept)
                              : tr("None in the open tabs, in this file or beside it."));
}

void FittingSignatures::open(const QTreeWidgetItem* row) {
    const QString path = row->data(0, PathRole).toString();
    const size_t index = row->data(0, IndexRole).toULongLong();
    const auto unsaved = std::ranges::find_if(workspace_.documents(), [&](const Document* document) {
        return !document->origin() && qt(document->snapshot()->analysis.input.file->path()) == path;
    });
    const Result<Document*> opened = unsaved == workspace_.documents().end() ? workspace_.open(path, index) : *unsaved;
    if (!opened) {
        emit workspace_.refused(capitalized(qt(opened.error())));
        return;
    }
    workspace_.activate(*opened);
    if (!(*opened)->origin() && index < (*opened)->snapshot()->analysis.signatures.size())
        (*opened)->chooseSignature(index);
}

} // namespace rootsig::ui
