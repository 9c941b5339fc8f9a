#include "widgets/panels/project_panel.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/diff/twin_drift.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/panels/problems_panel.h"

#include <QDir>

namespace rootsig::ui {
namespace {

using Scan = Result<std::vector<FileSummary>>;

void scanFolder(QPromise<Scan>& promise, const std::string& folder) {
    const Result<std::vector<std::string>> paths =
        filesBelow(folder, [&](std::string_view path) { return !promise.isCanceled() && mayHoldSignatureText(path); });
    if (!paths) {
        promise.addResult(Scan(failure(paths.error())));
        return;
    }
    promise.setProgressRange(0, static_cast<int>(paths->size()));
    std::vector<ScanTarget> targets;
    for (const std::string& path : *paths)
        targets.push_back({path, true});
    std::atomic<int> done = 0;
    const auto load = [&](const std::string& path, const Options& options) -> Result<Analysis> {
        promise.setProgressValue(++done);
        return promise.isCanceled() ? failure("cancelled") : analyseFile(path, options);
    };
    const auto digest = [](Analysis& analysis, const ScanTarget&) {
        addTwinDrift(analysis);
        return summarise(analysis);
    };
    promise.addResult(Scan(scanFiles(targets, {}, {load, digest})));
}

QString keyOf(const Diagnostic& problem) {
    return qt(canonicalPath(problem.place.file->path()) +
              formatted(":{}-{}:{}", problem.place.span.begin, problem.place.span.end, specOf(problem.rule).id));
}

std::string titleOf(const SignatureSummary& signature) {
    return signature.declarations.front().name +
           (signature.selection.empty() ? "" : " with " + describe(signature.selection));
}

/// For each row, its signature as each of the files saw it. A macro that many shaders include has one row, as long as
/// they find the same rules broken in the same places.
std::vector<std::vector<FileSummary>> rowsOf(const std::vector<FileSummary>& files) {
    std::vector<std::vector<FileSummary>> rows;
    std::map<QString, size_t> indices;
    for (const FileSummary& file : files) {
        for (const SignatureSummary& signature : file.signatures) {
            if (!signature.partOf.empty())
                continue;
            QString key = qt(describe(signature.declarations.front().place) + titleOf(signature) +
                             std::to_string(signature.dwords));
            for (const Diagnostic& problem : signature.diagnostics)
                key += keyOf(problem);
            const auto [known, isNew] = indices.try_emplace(key, rows.size());
            (isNew ? rows.emplace_back() : rows[known->second]).push_back({file.path, {}, {signature}});
        }
    }
    return rows;
}

/// A place in a blob's bytes opens with the file that was scanned.
QString fileToOpen(const Place& place, const QString& scanned) {
    return place.file && !place.file->isBinary() ? qt(place.file->path()) : scanned;
}

} // namespace

ProjectPanel::ProjectPanel(Workspace& workspace)
    : Panel(workspace), rescan_(toolButton(tr("Scan Again"), this, [this] { scan(); })),
      list_(new ListView({tr("Signature"), tr("File")}, 0)), breakage_(new BreakageList(workspace)) {
    nameControl(list_, "project", tr("Signatures in the folder"));
    list_->wrapColumn();
    list_->setPlaceholder(tr("Open a folder from the File menu to list all its signatures and their problems."));
    rescan_->hide();
    auto* saved = new QWidget;
    putBarOver(saved, rowOf({job_, rescan_}), job_, list_);
    QVBoxLayout* column = columnIn(this);
    column->addWidget(breakage_);
    column->addWidget(saved);
    // The panel is too low for two lists, and the saved files can wait.
    connect(breakage_, &BreakageList::verdictReached, saved,
            [saved](const QString& verdict) { saved->setVisible(verdict.isEmpty()); });
    connect(breakage_, &BreakageList::placeChosen, this, [this](const Place& place, const Selection& selection) {
        open({qt(place.file->path()), place, selection});
    });
    setFocusProxy(list_);
    connect(list_, &QTreeWidget::itemActivated, this, &ProjectPanel::goTo);
    connect(list_, &QTreeWidget::itemClicked, this, &ProjectPanel::goTo);
    connect(&workspace, &Workspace::added, this, [this](const Document* document) {
        connect(document, &Document::saved, this, [this, document] {
            if (!folder_.isEmpty() && document->path().startsWith(folder_))
                scan();
        });
    });
}

void ProjectPanel::openFolder(const QString& folder) {
    folder_ = QDir(folder).absolutePath();
    list_->clear();
    list_->setPlaceholder({});
    rescan_->show();
    scan();
}

void ProjectPanel::scan() {
    breakage_->setSavedFiles({});
    job_->start<Scan>([folder = folder_.toStdString()](QPromise<Scan>& promise) { scanFolder(promise, folder); },
                      [this](const Scan& files) {
                          if (files)
                              showFiles(*files);
                          else
                              job_->setSummary(tr("No results: %1").arg(qt(files.error())));
                      });
}

QTreeWidgetItem* ProjectPanel::addItem(QTreeWidgetItem* parent, const QStringList& texts, const Target& target) {
    auto* item = new QTreeWidgetItem(parent, texts);
    item->setData(0, Qt::UserRole, static_cast<qulonglong>(targets_.size()));
    item->setToolTip(0, tooltip({}, texts.front().toStdString()));
    item->setToolTip(1, tooltip({}, QDir(folder_).relativeFilePath(target.file).toStdString()));
    targets_.push_back(target);
    switches_[fileToOpen(target.place, target.file)].merge(macrosOf(target.selection));
    return item;
}

void ProjectPanel::addProblem(QTreeWidgetItem* parent, const Diagnostic& problem, Target target) {
    target.place = problem.place;
    addItem(parent, {qt(problem.message), shortPlace(problem.place)}, target)->setIcon(0, iconOf(problem.severity));
}

void ProjectPanel::addSignature(const std::vector<FileSummary>& row) {
    const SignatureSummary& signature = row.front().signatures.front();
    const Place& place = signature.declarations.front().place;
    const std::string title = titleOf(signature);
    const Target target{qt(row.front().path), place, signature.selection};
    QTreeWidgetItem* item =
        addItem(list_->invisibleRootItem(), {qt(title), qt(fileNameOf(place.file->path()))}, target);
    item->setToolTip(0, tooltip(title, signature.describeCost()));
    const std::vector<Diagnostic> problems = distinctDiagnostics(row);
    for (const Diagnostic& problem : problems) {
        addProblem(item, problem, target);
        listedProblems_ << keyOf(problem);
    }
    if (!problems.empty())
        item->setIcon(0, iconOf(std::ranges::min(problems, {}, &Diagnostic::severity).severity));
}

void ProjectPanel::showFiles(const std::vector<FileSummary>& files) {
    list_->clear();
    targets_.clear();
    listedProblems_.clear();
    switches_.clear();
    size_t unread = 0;
    for (const FileSummary& file : files) {
        if (file.failure.empty())
            continue;
        ++unread;
        addItem(list_->invisibleRootItem(),
                {tr("Cannot be read: %1").arg(qt(file.failure)), QDir(qt(file.path)).dirName()}, {qt(file.path)})
            ->setIcon(0, iconOf(Severity::Error));
    }
    const std::vector<std::vector<FileSummary>> signatures = rowsOf(files);
    for (const std::vector<FileSummary>& row : signatures)
        addSignature(row);
    const std::vector<Diagnostic> problems = distinctDiagnostics(files);
    // Those of a whole file, or of a fragment.
    for (const Diagnostic& problem : problems)
        if (!listedProblems_.contains(keyOf(problem)))
            addProblem(list_->invisibleRootItem(), problem, {qt(problem.place.file->path())});
    const auto count = [&](Severity severity) {
        return counted(static_cast<uint64_t>(std::ranges::count(problems, severity, &Diagnostic::severity)),
                       nameOf(severity));
    };
    job_->setSummary(qt(formatted("{}: {} in {}\n{}, {}{}", QDir(folder_).dirName().toStdString(),
                                  counted(signatures.size(), "signature"), counted(files.size() - unread, "file"),
                                  count(Severity::Error), count(Severity::Warning),
                                  unread == 0 ? "" : formatted(", {} unreadable", unread))));
    list_->setPlaceholder(tr("No file below this folder holds a root signature."));
    breakage_->setSavedFiles(files);
    list_->expandAll();
    list_->fitColumns();
    // One long file name must not squeeze the names, defines and messages.
    list_->setColumnWidth(1, std::min(list_->columnWidth(1), list_->viewport()->width() / 3));
}

void ProjectPanel::goTo(const QTreeWidgetItem* item) {
    open(Target(targets_[item->data(0, Qt::UserRole).toULongLong()]));
}

void ProjectPanel::open(const Target& target) {
    const QString file = fileToOpen(target.place, target.file);
    if (const Result<Document*> opened = workspace().open(file); !opened) {
        emit workspace().announced(qt(opened.error()));
    } else if (target.place.file) {
        workspace().showBranch(target.selection, switches_.value(file));
        workspace().reveal(target.place);
    }
}

} // namespace rootsig::ui
