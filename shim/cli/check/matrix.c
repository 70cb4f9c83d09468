#include "cli/check/matrix.h"

#include "cli/causes/explain.h"
#include "cli/check/analyse.h"
#include "cli/check/report.h"
#include "cli/support/output.h"

static struct analysis *analysis_of(struct matrix *matrix, struct question question)
{
    struct analysis *analysis = NEW(struct analysis, .question = question, .roots = matrix->roots);
    analyse(analysis);
    matrix->roots = analysis->roots;
    return analysis;
}

/* A gate for the oldest driver and the newest GPU pairs the two, though no machine does. Such a
 * pair is left out, provided that the driver and the GPU are each judged in some other pair. */
static bool is_left_out(const struct matrix *matrix, int driver, int gpu)
{
    bool driver_has_pair = false, gpu_has_pair = false;
    for (size_t at = 0; at < matrix->question.gpu_count; at++)
        driver_has_pair |= driver_runs_gpu(driver, matrix->question.gpus[at]);
    for (size_t at = 0; at < matrix->row_count; at++)
        gpu_has_pair |= driver_runs_gpu(matrix->rows[at].driver, gpu);
    return !driver_runs_gpu(driver, gpu) && driver_has_pair && gpu_has_pair;
}

static void analyse_row(struct matrix *matrix, struct matrix_row *row)
{
    struct question whole = matrix->question;
    whole.supposed[TABLE_DRIVER] = row->driver;
    whole.gpu_count = 0;
    for (size_t at = 0; at < matrix->question.gpu_count; at++) {
        int gpu = matrix->question.gpus[at];
        if (is_left_out(matrix, row->driver, gpu))
            continue;
        struct question one = whole;
        one.gpus[0] = whole.gpus[whole.gpu_count++] = gpu;
        one.gpu_count = 1;
        row->cells[at] = matrix->row_count > 1 ? analysis_of(matrix, one) : NULL;
    }
    row->whole = analysis_of(matrix, whole);
    if (!matrix->question.gpu_count)
        row->cells[0] = row->whole;
}

void matrix_analyse(struct matrix *matrix)
{
    for (size_t at = 0; at < matrix->row_count; at++)
        analyse_row(matrix, &matrix->rows[at]);
}

const struct analysis *matrix_worst(const struct matrix *matrix)
{
    const struct analysis *worst = matrix->rows[0].whole;
    for (size_t at = 0; at < matrix->row_count; at++) {
        const struct analysis *row = matrix->rows[at].whole;
        if (!analysis_passes(row))
            return row;
        if (row->doubts.count && !worst->doubts.count)
            worst = row;
    }
    return worst;
}

/* The kind of the first cause that the files do not cure, or else that of the first doubt. */
static const char *cell_text(const struct analysis *cell)
{
    if (!cell)
        return "-";
    struct list causes = sorted_causes(cell->causes), doubts = sorted_causes(cell->doubts);
    FOR_EACH (const struct cause, cause, causes)
        if (!cause_is_cured(cause))
            return cause_code(cause->kind);
    return doubts.count ? format("%s?", cause_code(((struct cause *)doubts.items[0])->kind))
           : verdict_of(cell).answer == ANSWER_YES ? "runs"
                                                   : "starts";
}

static size_t column_count(const struct matrix *matrix)
{
    return matrix->question.gpu_count ? matrix->question.gpu_count : 1;
}

static const char *gpu_name(const struct matrix *matrix, size_t column)
{
    return matrix->question.gpu_count ? format("sm_%d", matrix->question.gpus[column]) : NULL;
}

static const char *driver_name(const struct matrix_row *row)
{
    return row->driver ? release_text(row->driver) : "none";
}

/* With no row, it prints the heading. */
static void print_row(const struct matrix *matrix, const struct matrix_row *row)
{
    const char *line = row ? driver_name(row) : "DRIVER";
    int width = (int)strlen("DRIVER");
    for (size_t column = 0; column < column_count(matrix); column++) {
        const char *heading = gpu_name(matrix, column) ? gpu_name(matrix, column) : "its GPUs";
        line = format("%-*s  %s", width, line, row ? cell_text(row->cells[column]) : heading);
        size_t widest = strlen(heading);
        for (size_t at = 0; at < matrix->row_count; at++) {
            size_t length = strlen(cell_text(matrix->rows[at].cells[column]));
            widest = length > widest ? length : widest;
        }
        width += 2 + (int)widest;
    }
    say("%s", line);
}

void print_matrix(const struct matrix *matrix, bool is_verbose)
{
    const struct analysis *worst = matrix_worst(matrix);
    print_row(matrix, NULL);
    for (size_t at = 0; at < matrix->row_count; at++)
        print_row(matrix, &matrix->rows[at]);
    for (size_t at = 0; at < matrix->row_count; at++) {
        const struct analysis *row = matrix->rows[at].whole;
        if (is_verbose || row == worst || verdict_of(row).answer != ANSWER_YES) {
            say("%s", "");
            print_report(row, is_verbose);
        }
    }
}

void print_json_matrix(const struct matrix *matrix)
{
    json_open("matrix", '[');
    for (size_t at = 0; matrix->row_count > 1 && at < matrix->row_count; at++)
        for (size_t column = 0; column < column_count(matrix); column++) {
            const struct analysis *cell = matrix->rows[at].cells[column];
            if (!cell)
                continue;
            json_open(NULL, '{');
            json_string("driver", release_text(matrix->rows[at].driver));
            json_string("gpu", gpu_name(matrix, column));
            json_bool("ok", analysis_passes(cell));
            json_string("verdict", verdict_of(cell).text);
            json_close('}');
        }
    json_close(']');
}
