import { Component, type ReactNode } from 'react';
import { messageOf } from '../bridge/call.ts';
import { LoadFailure } from '../ui/Loaded.tsx';

/** A fault in one page leaves the others within reach. */
export class PageBoundary extends Component<{ children: ReactNode }, { message: string | null }> {
  override state = { message: null as string | null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    return (
      <div className="page-body">
        <LoadFailure message={this.state.message} retry={() => this.setState({ message: null })} />
      </div>
    );
  }
}
