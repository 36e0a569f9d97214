package dev.belay.core.value;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The {@link Data} that is a list. */
final class DataList extends AbstractList<@Nullable Object> implements Data, RandomAccess {
  final List<@Nullable Object> written;

  DataList(List<? extends @Nullable Object> items) {
    written = new ArrayList<>(items);
  }

  @Override
  public @Nullable Object get(int index) {
    Object item = written.get(index);
    return item instanceof Bare bare ? bare.text() : item;
  }

  @Override
  public int size() {
    return written.size();
  }

  @Override
  public boolean isBare(Object index) {
    return written.get((Integer) index) instanceof Bare;
  }

  @Override
  public String toString() {
    return DataJson.of(this);
  }
}
